// The battlefield, and what lies on it: terrain, water, zones and marks.
#include "robust/host.h"

enum { TERRAIN_SIDE = 9, LEAST_SIDE = 8, EDIT_SIDE = 3 };

static sand_Status set_battlefield(Host *host, sand_Renderer *renderer) {
    sand_Battlefield field = {{-REACH, -REACH}, {REACH, REACH}, 0, 0, PLAYERS};
    field.columns = any_count(host, LEAST_SIDE + random_below(&host->random, MOST_SIDE - LEAST_SIDE));
    field.rows = any_count(host, LEAST_SIDE + random_below(&host->random, MOST_SIDE - LEAST_SIDE));
    SPOIL_SPAN(host, field.min, field.max);
    SPOIL(host, field.player_count);
    const sand_Status status = sand_set_battlefield(renderer, POINTER(host, 1, &field));
    if (status == SAND_OK) {
        host->columns = field.columns;
        host->rows = field.rows;
    }
    return status;
}

static void make_relief(Host *host, float *heights, sand_Paint *paint, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        heights[i] = random_float(&host->random, -1, 1);
        paint[i] = (sand_Paint){0};
        paint[i].weights[random_below(&host->random, SAND_TERRAIN_LAYERS)] = 255;
    }
    SPOIL_SPAN(host, heights[0], heights[3]);
}

static sand_Status set_terrain(Host *host, sand_Renderer *renderer) {
    float heights[TERRAIN_SIDE * TERRAIN_SIDE];
    sand_Paint paint[TERRAIN_SIDE * TERRAIN_SIDE];
    make_relief(host, heights, paint, SDL_arraysize(heights));
    sand_TerrainDesc desc = sand_default_terrain();
    desc.min = (Vec2){-REACH, -REACH};
    desc.max = (Vec2){REACH, REACH};
    desc.columns = any_count(host, TERRAIN_SIDE);
    desc.rows = any_count(host, TERRAIN_SIDE);
    desc.heights = POINTER(host, 2, heights);
    desc.paint = POINTER(host, 3, paint);
    desc.layers[0].base_color_map = any_handle(host, &host->textures).texture;
    SPOIL_SPAN(host, desc.min, desc.max);
    SPOIL_SPAN(host, desc.layers[0].base_color, desc.layers[0].normal_scale);
    SPOIL(host, desc.layers[0].tile_size);
    SPOIL_SPAN(host, desc.cliff_layer, desc.variation);
    return sand_set_terrain(renderer, POINTER(host, 1, &desc));
}

static sand_Status edit_terrain(Host *host, sand_Renderer *renderer) {
    float heights[EDIT_SIDE * EDIT_SIDE];
    sand_Paint paint[EDIT_SIDE * EDIT_SIDE];
    make_relief(host, heights, paint, SDL_arraysize(heights));
    sand_TerrainEdit edit = {.heights = POINTER(host, 2, heights), .paint = POINTER(host, 3, paint)};
    edit.first_column = random_below(&host->random, TERRAIN_SIDE - EDIT_SIDE);
    edit.columns = any_count(host, EDIT_SIDE);
    edit.rows = any_count(host, EDIT_SIDE);
    SPOIL_SPAN(host, edit.first_column, edit.first_row);
    return sand_edit_terrain(renderer, POINTER(host, 1, &edit));
}

static Vec2 any_ground(Host *host) {
    const Vec3 place = any_place(host);
    return (Vec2){place.x, place.z};
}

static sand_Status dig_crater(Host *host, sand_Renderer *renderer) {
    sand_Crater crater = sand_default_crater();
    crater.center = any_ground(host);
    SPOIL(host, crater);
    return sand_dig_crater(renderer, POINTER(host, 1, &crater));
}

static sand_Status set_water(Host *host, sand_Renderer *renderer) {
    sand_Water water = sand_default_water();
    water.level = -0.3f;
    SPOIL(host, water);
    return sand_set_water(renderer, POINTER(host, 1, &water));
}

static sand_Status set_zone_look(Host *host, sand_Renderer *renderer) {
    sand_ZoneLook look = sand_default_zone_look();
    uint32_t layer = random_below(&host->random, 2);
    SPOIL(host, look);
    SPOIL(host, layer);
    return sand_set_zone_look(renderer, layer, POINTER(host, 1, &look));
}

static sand_Status edit_zone(Host *host, sand_Renderer *renderer) {
    static const uint8_t values[EDIT_SIDE * EDIT_SIDE] = {0, 200, 0, 200, 255, 200, 0, 200, 0};
    sand_ZoneEdit edit = {.layer = 1, .values = POINTER(host, 2, values)};
    edit.first_row = random_below(&host->random, LEAST_SIDE - EDIT_SIDE);
    edit.columns = any_count(host, EDIT_SIDE);
    edit.rows = any_count(host, EDIT_SIDE);
    SPOIL_SPAN(host, edit.layer, edit.first_row);
    return sand_edit_zone(renderer, POINTER(host, 1, &edit));
}

static sand_Status stamp_zone(Host *host, sand_Renderer *renderer) {
    sand_ZoneCircle circle = {.center = any_ground(host), .radius = 4};
    circle.erases = random_one_in(&host->random, 4);
    SPOIL_SPAN(host, circle.layer, circle.radius);
    return sand_stamp_zone(renderer, POINTER(host, 1, &circle));
}

static sand_Status add_marks(Host *host, sand_Renderer *renderer) {
    sand_Mark marks[SAND_MARK_KINDS];
    for (uint32_t kind = 0; kind < SAND_MARK_KINDS; kind++) {
        marks[kind] = sand_default_mark((sand_MarkKind)kind);
        marks[kind].id = kind;
        marks[kind].position = any_ground(host);
    }
    marks[SAND_MARK_DECAL].texture = any_handle(host, &host->textures).texture;
    sand_Mark *mark = &marks[random_below(&host->random, SAND_MARK_KINDS)];
    SPOIL_SPAN(host, mark->kind, mark->color);
    SPOIL_SPAN(host, mark->time, mark->hidden_from);
    return sand_add_marks(renderer, POINTER(host, 1, marks), any_count(host, SAND_MARK_KINDS));
}

static sand_Status remove_marks(Host *host, sand_Renderer *renderer) {
    return sand_remove_marks(renderer, 1 + random_below(&host->random, SAND_MARK_KINDS));
}

static sand_Status set_mark_cap(Host *host, sand_Renderer *renderer) {
    uint32_t kind_and_cap[] = {SAND_MARK_SCORCH, 1};
    SPOIL(host, kind_and_cap);
    return sand_set_mark_cap(renderer, (sand_MarkKind)kind_and_cap[0], kind_and_cap[1]);
}

const Call GROUND_CALLS[] = {
    CALL(set_battlefield), CALL(set_terrain),   CALL(edit_terrain), CALL(dig_crater),
    CALL(set_water),       CALL(set_zone_look), CALL(edit_zone),    CALL(stamp_zone),
    CALL(add_marks),       CALL(remove_marks),  CALL(set_mark_cap), {0},
};
