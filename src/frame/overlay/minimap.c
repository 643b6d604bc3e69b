#include "frame/overlay/minimap.h"

#include "base/error.h"
#include "base/jobs.h"
#include "frame/front_end.h"

#include <SDL3/SDL_stdinc.h>

#define BORDER_INK INK(132, 140, 152, 255)

// A ping sends out this many waves in its time.
#define PING_WAVES 4.0f

static Moment follow_time(Minimap *minimap, const MinimapInput *input) {
    const Sighted *sighted = input->sighted;
    const bool latest = input->frame->time >= SAND_LATEST;
    const double time = latest ? sighted->tick->time : input->frame->time;
    const bool continues = minimap->has_history && minimap->viewer == sighted->viewer &&
                           minimap->game == input->world->game && time >= minimap->last_time;
    const Moment moment = {time, latest || !continues, time == minimap->last_time};
    if (!continues) {
        sand_fog_forget(&minimap->fog);
    }
    minimap->viewer = sighted->viewer;
    minimap->game = input->world->game;
    minimap->has_history = !moment.settled; // A fresh start is tried again if the frame fails.
    return moment;
}

static Digest digest_objects(const Sighted *sighted, const Assets *assets, Range objects) {
    Digest sum = {0};
    for (uint32_t i = objects.first; i < objects.first + objects.count; i++) {
        const Object *object = sand_sighting(sighted, i).object;
        sum.layer += sand_layer_digest(object, assets);
        sum.dots += sand_dot_digest(object, assets);
    }
    return sum;
}

typedef struct Digesting {
    const Sighted *sighted;
    const Assets *assets;
    Chunks chunks; // Of what follows the scenery.
    _Atomic uint64_t layer, dots;
} Digesting;

static void digest_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Digesting *digesting = context;
    const uint32_t start = sand_chunk_start(digesting->chunks, chunk);
    const Range objects = {(uint32_t)digesting->sighted->scenery_count + start,
                           sand_chunk_start(digesting->chunks, chunk + 1) - start};
    const Digest sum = digest_objects(digesting->sighted, digesting->assets, objects);
    digesting->layer += sum.layer;
    digesting->dots += sum.dots;
}

static sand_Status follow_digests(Digests *digests, const Sighted *sighted, const World *world) {
    const Assets *assets = world->assets;
    const bool continues = digests->sighted == sighted && digests->meshes_destroyed == assets->meshes_destroyed;
    if (continues && digests->serial == sighted->serial) {
        return SAND_OK;
    }
    TRY(ARRAY_RESIZE(assets->memory, &digests->blocks, sighted->block_serials.count));
    Digesting digesting = {
        .sighted = sighted, .assets = assets, .chunks = sand_fine_chunks(world->jobs, sighted->order.count)};
    sand_run(world->jobs, digest_chunk, &digesting, digesting.chunks.chunk_count);
    digests->whole = (Digest){digesting.layer, digesting.dots};
    for (size_t i = 0; i < digests->blocks.count; i++) {
        if (!continues || sighted->block_serials.items[i] > digests->serial) {
            digests->blocks.items[i] = digest_objects(sighted, assets, sand_scenery_block(sighted, i));
        }
        digests->whole.layer += digests->blocks.items[i].layer;
        digests->whole.dots += digests->blocks.items[i].dots;
    }
    digests->sighted = sighted;
    digests->serial = sighted->serial;
    digests->meshes_destroyed = assets->meshes_destroyed;
    return SAND_OK;
}

static Sprite layer_sprite(const MinimapLayer *layer, const MinimapInput *input, const Chart *chart) {
    const Vec2 metres = {chart->extent.x / chart->size.x, chart->extent.y / chart->size.y};
    const Vec2 texels = {metres.x / layer->texel_size, metres.y / layer->texel_size};
    const Vec2 middle = {chart->corner.x + 0.5f * chart->size.x, chart->corner.y + 0.5f * chart->size.y};
    const Vec3 eye = input->lens->eye;
    return (Sprite){
        .bounds = input->pen->clip,
        .look = {SPRITE_LAYER, (int32_t)layer->width, (int32_t)layer->height, 0},
        .place = {texels.x, texels.y, 0.5f * (float)layer->width - middle.x * texels.x,
                  0.5f * (float)layer->height - middle.y * texels.y},
        .detail = {metres.x, metres.y, chart->least.x - eye.x - chart->corner.x * metres.x,
                   chart->least.y - eye.z - chart->corner.y * metres.y},
    };
}

static sand_Status add_ping(const MinimapInput *input, const Chart *chart, const sand_Ping *ping, float age,
                            Sprites *sprites) {
    const Pen *pen = input->pen;
    const Vec2 place = sand_chart_pixel(chart, (Vec2){ping->position.x, ping->position.z});
    const int32_t ink = sand_fade_ink(sand_ink(ping->color), 1.0f - age * age);
    const float wave = fmodf(age * PING_WAVES, 1.0f);
    const float reach = float_max(0.07f * float_max(chart->size.x, chart->size.y), 10.0f * pen->scale);
    const float radius = float_mix(3.0f * pen->scale, reach, wave * (2.0f - wave));
    TRY(ARRAY_PUSH(input->world->memory, sprites,
                   sand_stroke_sprite(pen, place, place, 0.0f, 5.0f * pen->scale, ink)));
    return ARRAY_PUSH(
        input->world->memory, sprites,
        sand_stroke_sprite(pen, place, place, radius, 1.75f * pen->scale, sand_fade_ink(ink, 1.0f - wave * wave)));
}

static sand_Status add_pings(const MinimapInput *input, const Chart *chart, double time, Sprites *sprites) {
    const sand_Minimap *options = &input->frame->minimap;
    const int32_t viewer = input->sighted->viewer;
    for (uint32_t i = 0; i < options->ping_count; i++) {
        const sand_Ping *ping = &options->pings[i];
        const double age = (time - ping->time) / SAND_PING_SECONDS;
        if ((viewer < 0 || (ping->players >> viewer & 1)) && age >= 0.0 && age < 1.0) {
            TRY(add_ping(input, chart, ping, (float)age, sprites));
        }
    }
    return SAND_OK;
}

// Each of the frustum's six planes adds a corner at the most. Rounding could add more, which are left out.
typedef struct Polygon {
    Vec3 corners[12];
    uint32_t count;
} Polygon;

// Sutherland and Hodgman, "Reentrant Polygon Clipping", 1974.
static Polygon clip_polygon(const Polygon *polygon, Vec4 plane) {
    Polygon kept = {0};
    for (uint32_t i = 0; i < polygon->count && kept.count + 2 <= SDL_arraysize(kept.corners); i++) {
        const Vec3 from = polygon->corners[i];
        const Vec3 to = polygon->corners[(i + 1) % polygon->count];
        const float before = vec4_apply(plane, from);
        const float after = vec4_apply(plane, to);
        if (before >= 0.0f) {
            kept.corners[kept.count++] = from;
        }
        if ((before >= 0.0f) != (after >= 0.0f)) {
            kept.corners[kept.count++] = vec3_mix(from, to, before / (before - after));
        }
    }
    return kept;
}

// Cutting the map down to the frustum, rather than casting rays, holds even when the horizon is in view.
static Polygon seen_ground(const MinimapInput *input, const Chart *chart, float inset) {
    const Lens *lens = input->lens;
    Polygon polygon = {.count = 4};
    for (uint32_t i = 0; i < 4; i++) {
        const Vec2 ground =
            sand_chart_ground(chart, (Vec2){chart->corner.x + (i == 1 || i == 2 ? chart->size.x - inset : inset),
                                            chart->corner.y + (i >= 2 ? chart->size.y - inset : inset)});
        polygon.corners[i] = vec3_sub((Vec3){ground.x, input->frame->minimap.ground_height, ground.y}, lens->eye);
    }
    for (int side = 0; side < 4; side++) {
        polygon = clip_polygon(&polygon, lens->sides[side]);
    }
    polygon = clip_polygon(&polygon, vec4_from(lens->forward, -lens->near_plane));
    return clip_polygon(&polygon, vec4_from(vec3_scale(lens->forward, -1.0f), lens->far_plane));
}

// Corners go to the middles of pixels, so that level and upright edges are sharp.
static Vec2 outline_corner(const MinimapInput *input, const Chart *chart, Vec3 corner) {
    const Vec3 point = vec3_add(corner, input->lens->eye);
    const Vec2 place = sand_chart_pixel(chart, (Vec2){point.x, point.z});
    const float half = 0.5f * input->pen->line;
    return (Vec2){roundf(place.x - half) + half, roundf(place.y - half) + half};
}

static sand_Status add_outline(const MinimapInput *input, const Chart *chart, Sprites *sprites) {
    const Polygon polygon = seen_ground(input, chart, 0.5f * input->pen->line);
    for (uint32_t i = 0; i < polygon.count; i++) {
        const Vec2 from = outline_corner(input, chart, polygon.corners[i]);
        const Vec2 to = outline_corner(input, chart, polygon.corners[(i + 1) % polygon.count]);
        TRY(ARRAY_PUSH(input->world->memory, sprites,
                       sand_stroke_sprite(input->pen, from, to, 0.0f, input->pen->line, WHITE_INK)));
    }
    return SAND_OK;
}

// The border lies outside the area, so a minimap that fills its target has none.
static sand_Status add_backing(const MinimapInput *input, Sprites *sprites) {
    const Pen *pen = input->pen;
    const sand_Area area = input->area;
    const Vec2 corner = {(float)area.x - 2.0f * pen->line, (float)area.y - 2.0f * pen->line};
    const Vec2 size = {(float)area.width + 4.0f * pen->line, (float)area.height + 4.0f * pen->line};
    return ARRAY_PUSH(input->world->memory, sprites, sand_box_sprite(pen, corner, size, BLACK_INK, BORDER_INK));
}

static sand_Status add_sprites(const Minimap *minimap, MinimapInput input, Moment moment, Sprites *sprites) {
    TRY(add_backing(&input, sprites));
    const Chart chart = sand_chart(&input.world->grid.field, input.area);
    Pen pen = *input.pen;
    pen.clip = sand_sprite_bounds(&pen, chart.corner,
                                  (Vec2){chart.corner.x + chart.size.x, chart.corner.y + chart.size.y});
    input.pen = &pen;
    TRY(ARRAY_PUSH(input.world->memory, sprites, layer_sprite(&minimap->layer, &input, &chart)));
    TRY(sand_dots_draw(&minimap->dots, &input, &chart, moment, sprites));
    TRY(add_pings(&input, &chart, moment.time, sprites));
    return input.frame->minimap.camera_outline ? add_outline(&input, &chart, sprites) : SAND_OK;
}

sand_Status sand_minimap_build(Minimap *minimap, const MinimapInput *input, Sprites *sprites, FramePacket *packet) {
    Moment moment = follow_time(minimap, input);
    TRY(follow_digests(&minimap->digests, input->sighted, input->world));
    TRY(sand_layer_follow(minimap, input, moment, &packet->layer.source));
    // In a pause no sample falls due, so a change shows at once.
    moment.settled |= moment.paused && minimap->last_dots_digest != minimap->digests.whole.dots;
    TRY(sand_dots_follow(&minimap->dots, &minimap->digests, input, moment));
    minimap->has_history = true;
    minimap->last_time = moment.time;
    minimap->last_dots_digest = minimap->digests.whole.dots;
    return input->front->skip ? SAND_OK : add_sprites(minimap, *input, moment, sprites);
}

void sand_minimap_free(Minimap *minimap, Memory *memory) {
    sand_sighted_free(&minimap->sighted, memory);
    sand_fog_free(&minimap->fog, memory);
    ARRAY_FREE(memory, &minimap->digests.blocks);
    ARRAY_FREE(memory, &minimap->dots.traces);
    ARRAY_FREE(memory, &minimap->dots.shown);
    ARRAY_FREE(memory, &minimap->dots.cells);
}
