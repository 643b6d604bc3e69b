#include "scene/marking_file.h"

enum { MAX_MARKS = 100000, MAX_ZONE_CIRCLES = 1000, MAX_PLACEMENT_SIDE = 64 };

#define COORDINATE .low = -1e6, .high = 1e6
#define AMOUNT .low = 0, .high = 1e6
#define SHARE .low = 0, .high = 1

static bool read_list(const JsonPlace *place, const JsonKey *key, JsonReader *read, size_t most) {
    return json_read_items(place, &(JsonKey){.read = read, .into = key->into}, most);
}

// Positions have three numbers throughout a scene file, but these lie on the ground whatever the second is.
static bool read_place(const JsonPlace *place, const JsonKey *key) {
    sand_Vec3 position = {0};
    const bool read = json_read_vector(place, &(JsonKey){.into = &position, COORDINATE});
    *(sand_Vec2 *)key->into = (sand_Vec2){position.x, position.z};
    return read;
}

// Into the first three of a sand_Vec4.
static bool read_color(const JsonPlace *place, const JsonKey *key) {
    sand_Vec3 color = {0};
    const bool read = json_read_vector(place, &(JsonKey){.into = &color, SHARE});
    SDL_memcpy(key->into, &color, sizeof color);
    return read;
}

// The kind comes first, and brings its defaults.
static bool read_mark_kind(const JsonPlace *place, const JsonKey *key) {
    uint32_t kind = 0;
    const bool read = json_read_word(place, &(JsonKey){.into = &kind, .words = "decal|tracks|scorch|rubble"});
    *(sand_Mark *)key->into = sand_default_mark((sand_MarkKind)kind);
    return read;
}

static bool read_mark(const JsonPlace *place, const JsonKey *key) {
    sand_Mark mark = sand_default_mark(SAND_MARK_DECAL);
    const JsonKey keys[] = {
        {"kind", read_mark_kind, .into = &mark},
        {"position", read_place, .into = &mark.position},
        {"yaw", json_read_number, &mark.yaw, COORDINATE},
        {"size", json_read_pair, &mark.size, .low = 0.01, .high = SAND_MAX_MARK_SIZE},
        {"color", read_color, .into = &mark.color},
        {"opacity", json_read_number, &mark.color.w, SHARE},
    };
    const bool read = json_read_object(place, keys, SDL_arraysize(keys));
    mark.lifetime = SAND_FOREVER;
    LIST_PUSH(&((Markings *)key->into)->marks, mark);
    return read;
}

bool read_marks(const JsonPlace *place, const JsonKey *key) {
    return read_list(place, key, read_mark, MAX_MARKS);
}

static bool read_zone_circle(const JsonPlace *place, const JsonKey *key) {
    Markings *markings = key->into;
    sand_ZoneCircle circle = sand_default_zone_circle();
    circle.layer = markings->zone_looks.count;
    const JsonKey keys[] = {
        {"position", read_place, .into = &circle.center},
        {"radius", json_read_number, &circle.radius, AMOUNT},
        {"erases", json_read_flag, .into = &circle.erases},
    };
    const bool read = json_read_object(place, keys, SDL_arraysize(keys));
    LIST_PUSH(&markings->zone_circles, circle);
    return read;
}

static bool read_zone_circles(const JsonPlace *place, const JsonKey *key) {
    return read_list(place, key, read_zone_circle, MAX_ZONE_CIRCLES);
}

static bool read_zone(const JsonPlace *place, const JsonKey *key) {
    Markings *markings = key->into;
    sand_ZoneLook look = sand_default_zone_look();
    const JsonKey keys[] = {
        {"color", json_read_vector, &look.color, SHARE},
        {"opacity", json_read_number, &look.opacity, SHARE},
        {"glow", json_read_number, &look.glow, .low = 0, .high = 1000},
        {"softness", json_read_number, &look.softness, SHARE},
        {"unrest", json_read_number, &look.unrest, SHARE},
        {"speed", json_read_number, &look.speed, .low = 0, .high = 1000},
        {"circles", read_zone_circles, .into = markings},
    };
    const bool read = json_read_object(place, keys, SDL_arraysize(keys));
    LIST_PUSH(&markings->zone_looks, look);
    return read;
}

bool read_zones(const JsonPlace *place, const JsonKey *key) {
    return read_list(place, key, read_zone, SAND_ZONE_LAYERS);
}

static bool read_guide(const JsonPlace *place, const JsonKey *key) {
    const bool is_line = json_has(place, "end");
    sand_Guide guide =
        is_line ? sand_line_guide((sand_Vec2){0}, (sand_Vec2){0}) : sand_circle_guide((sand_Vec2){0}, 10);
    const JsonKey keys[] = {
        {"position", read_place, .into = &guide.position},
        {"color", read_color, .into = &guide.color},
        {"opacity", json_read_number, &guide.color.w, SHARE},
        {"width", json_read_number, &guide.width, .low = 0, .high = 64},
        is_line ? (JsonKey){"end", read_place, .into = &guide.end}
                : (JsonKey){"radius", json_read_number, &guide.radius, AMOUNT},
        is_line ? (JsonKey){"dash", json_read_number, &guide.dash, AMOUNT}
                : (JsonKey){"fill", json_read_number, &guide.fill, SHARE},
    };
    const bool read = json_read_object(place, keys, SDL_arraysize(keys));
    LIST_PUSH(&((Markings *)key->into)->guides, guide);
    return read;
}

bool read_guides(const JsonPlace *place, const JsonKey *key) {
    return read_list(place, key, read_guide, SAND_MAX_GUIDES);
}

static bool read_cell_row(const JsonPlace *place, const JsonKey *key) {
    sand_Placement *placement = key->into;
    const char *cells = NULL;
    if (!json_read_text(place, &(JsonKey){.into = (void *)&cells})) {
        return false;
    }
    const size_t count = SDL_strlen(cells);
    if (count > MAX_PLACEMENT_SIDE || (placement->rows > 0 && count != placement->columns)) {
        return JSON_FAILURE(place, "rows must be equally long, with up to %d cells", MAX_PLACEMENT_SIDE);
    }
    if (placement->rows == 0) {
        placement->columns = (uint32_t)count;
        placement->blocked = allocate(count * json_array_size(place->parent->json), sizeof(bool));
    }
    bool *blocked = (bool *)placement->blocked + count * placement->rows++;
    for (size_t i = 0; i < count; i++) {
        if (cells[i] != '.' && cells[i] != 'x') {
            return JSON_FAILURE(place, "a cell must be \".\" for free or \"x\" for blocked");
        }
        blocked[i] = cells[i] == 'x';
    }
    return true;
}

static bool read_cells(const JsonPlace *place, const JsonKey *key) {
    return read_list(place, key, read_cell_row, MAX_PLACEMENT_SIDE);
}

static bool read_placement(const JsonPlace *place, const JsonKey *key) {
    Markings *markings = key->into;
    sand_Placement placement = sand_default_placement();
    const char *model = NULL;
    const JsonKey keys[] = {
        {"position", json_read_vector, &placement.position, COORDINATE},
        {"yaw", json_read_number, &placement.yaw, COORDINATE},
        {"cells", read_cells, .into = &placement},
        {"cell_size", json_read_number, &placement.cell_size, .low = 0.01, .high = 1e6},
        {"model", json_read_text, .into = (void *)&model},
    };
    const bool read = json_read_object(place, keys, SDL_arraysize(keys));
    LIST_PUSH(&markings->placements, placement);
    LIST_PUSH(&markings->models, model);
    return read;
}

bool read_placements(const JsonPlace *place, const JsonKey *key) {
    return read_list(place, key, read_placement, SAND_MAX_GUIDES);
}

bool lay_markings(sand_Renderer *renderer, const Markings *markings) {
    bool laid = sand_add_marks(renderer, markings->marks.items, markings->marks.count) == SAND_OK;
    // A scene shows all that it lists.
    for (int kind = 0; kind < SAND_MARK_KINDS && laid && markings->marks.count > 0; kind++) {
        laid = sand_set_mark_cap(renderer, (sand_MarkKind)kind, MAX_MARKS) == SAND_OK;
    }
    for (uint32_t i = 0; i < markings->zone_looks.count && laid; i++) {
        laid = sand_set_zone_look(renderer, i, &markings->zone_looks.items[i]) == SAND_OK;
    }
    for (uint32_t i = 0; i < markings->zone_circles.count && laid; i++) {
        laid = sand_stamp_zone(renderer, &markings->zone_circles.items[i]) == SAND_OK;
    }
    return laid;
}

void show_markings(const Markings *markings, sand_Overlay *overlay) {
    overlay->guides = markings->guides.items;
    overlay->guide_count = markings->guides.count;
    overlay->placements = markings->placements.items;
    overlay->placement_count = markings->placements.count;
}

void free_markings(Markings *markings) {
    for (uint32_t i = 0; i < markings->placements.count; i++) {
        SDL_free((void *)markings->placements.items[i].blocked);
    }
    SDL_free(markings->marks.items);
    SDL_free(markings->zone_looks.items);
    SDL_free(markings->zone_circles.items);
    SDL_free(markings->guides.items);
    SDL_free(markings->placements.items);
    SDL_free((void *)markings->models.items);
}
