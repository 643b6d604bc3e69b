// The minimap's dots. Between samples each eases from its place in the last one to its place in this one.
#include "base/error.h"
#include "frame/minimap.h"

#include <SDL3/SDL_stdinc.h>

#define SAMPLES_PER_SECOND 10.0

// A dot that has moved by more than this share of the map has jumped, and does not glide.
#define JUMP 0.1f

// Each cell keeps one building and one unit. A cell is smaller than a dot, so that crowds stay solid.
enum { CELLS_ALONG = 80, PLANE_CELLS = CELLS_ALONG * CELLS_ALONG, CELL_COUNT = 2 * PLANE_CELLS };

static bool has_dot(const Object *object, const Assets *assets) {
    return sand_has_icon(object) && object->icon != SAND_ICON_NONE && sand_has_mesh(object, assets);
}

uint64_t sand_dot_digest(const Object *object, const Assets *assets) {
    if (!has_dot(object, assets)) {
        return 0;
    }
    const Emblem emblem = sand_emblem(object);
    const int look = emblem.icon | emblem.player << 8 | emblem.building << 16 | emblem.ghost << 17;
    return sand_digest_floats(sand_digest(0, (uint64_t)look), object->position.x, object->position.z);
}

static Dot make_dot(const Sighted *sighted, size_t index) {
    const Sighting *sighting = &sighted->objects.items[index];
    const Vec3 position = sand_sighting_stance(sighting, sighted->blend).position;
    return (Dot){
        .key = sand_sighting_key(sighted, index),
        .from = {position.x, position.z},
        .to = {position.x, position.z},
        .emblem = sand_emblem(sighting->object),
        .of_snapshot = index >= sighted->scenery_count,
    };
}

static bool comes_before(const Dot *a, const Dot *b) {
    return a->of_snapshot != b->of_snapshot ? b->of_snapshot : a->key < b->key;
}

// Lets the old dots from `next` on fade out, up to `until` if there is one, and returns where it stopped.
static size_t add_leaving(Dots *dots, size_t next, const Dot *until) {
    for (; next < dots->spare.count && (!until || comes_before(&dots->spare.items[next], until)); next++) {
        Dot dot = dots->spare.items[next];
        if (!dot.leaving) {
            dot.from = dot.to;
            dot.arriving = false;
            dot.leaving = true;
            dots->all.items[dots->all.count++] = dot;
        }
    }
    return next;
}

static float longer_side(const sand_Battlefield *field) {
    const Vec2 extent = sand_field_extent(field);
    return float_max(extent.x, extent.y);
}

// The first object from `index` on that is not in a block of scenery without any dots.
static size_t skip_dotless(const Digests *digests, size_t index) {
    while (index < digests->sighted->scenery_count && digests->blocks.items[index / SCENERY_BLOCK].dots == 0) {
        index = SDL_min(index + SCENERY_BLOCK, digests->sighted->scenery_count);
    }
    return index;
}

static void take_sample(Dots *dots, const Digests *digests, const MinimapInput *input, bool settled) {
    const Sighted *sighted = input->sighted;
    const float jump = JUMP * longer_side(&input->world->grid.field);
    size_t next = 0;
    for (size_t i = skip_dotless(digests, 0); i < sighted->objects.count; i = skip_dotless(digests, i + 1)) {
        if (!has_dot(sighted->objects.items[i].object, input->world->assets)) {
            continue;
        }
        Dot dot = make_dot(sighted, i);
        next = add_leaving(dots, next, &dot);
        const bool known = next < dots->spare.count && !comes_before(&dot, &dots->spare.items[next]);
        const Dot *old = known ? &dots->spare.items[next++] : NULL;
        const bool glides =
            old && !old->leaving && float_max(fabsf(dot.to.x - old->to.x), fabsf(dot.to.y - old->to.y)) < jump;
        dot.from = glides ? old->to : dot.to;
        dot.arriving = !glides && !settled;
        dots->all.items[dots->all.count++] = dot;
    }
    add_leaving(dots, next, NULL);
}

// What is there wins over what has gone, and other players win over the viewer, who knows where its own are.
static int precedence(const Dot *dot, int32_t viewer) {
    return 4 * !dot->leaving + 2 * !dot->emblem.ghost + (dot->emblem.player != viewer);
}

static void merge_crowds(Dots *dots, const sand_Battlefield *field, int32_t viewer) {
    const float density = CELLS_ALONG / longer_side(field);
    memset(dots->cells.items, 0xff, ARRAY_BYTES(&dots->cells));
    for (uint32_t i = 0; i < dots->all.count; i++) {
        const Dot *dot = &dots->all.items[i];
        if (!float_within(dot->to.x, field->min.x, field->max.x) ||
            !float_within(dot->to.y, field->min.y, field->max.y)) {
            continue;
        }
        const uint32_t column = (uint32_t)float_min((dot->to.x - field->min.x) * density, CELLS_ALONG - 1);
        const uint32_t row = (uint32_t)float_min((dot->to.y - field->min.y) * density, CELLS_ALONG - 1);
        uint32_t *cell = &dots->cells.items[(dot->emblem.building ? 0 : PLANE_CELLS) + row * CELLS_ALONG + column];
        if (*cell == NONE || precedence(dot, viewer) > precedence(&dots->all.items[*cell], viewer)) {
            *cell = i;
        }
    }
    dots->shown.count = 0;
    for (uint32_t cell = 0; cell < CELL_COUNT; cell++) {
        if (dots->cells.items[cell] != NONE) {
            dots->shown.items[dots->shown.count++] = dots->cells.items[cell];
        }
    }
}

// The nudge keeps a time such as 0.3 from falling just short of its sample.
static double sample_number(double time) {
    return floor(time * SAMPLES_PER_SECOND + 1e-6);
}

sand_Status sand_dots_follow(Dots *dots, const Digests *digests, const MinimapInput *input, Moment moment) {
    if (!moment.settled && sample_number(moment.time) == dots->sample) {
        return SAND_OK;
    }
    // After a gap, the last sample is too old to ease from: it would bring back what has long moved or died.
    const bool settled = moment.settled || sample_number(moment.time) > dots->sample + 1.0;

    // Room for every dot to be replaced at once, in both lists, as they take turns.
    Memory *memory = input->world->memory;
    const size_t most = input->sighted->objects.count + SDL_max(input->sighted->objects.count, dots->all.count);
    TRY(ARRAY_RESERVE(memory, &dots->all, most));
    TRY(ARRAY_RESERVE(memory, &dots->spare, most));
    TRY(ARRAY_RESERVE(memory, &dots->shown, CELL_COUNT));
    TRY(ARRAY_RESIZE(memory, &dots->cells, CELL_COUNT));
    SWAP(dots->all, dots->spare);
    dots->all.count = 0;
    dots->spare.count = settled ? 0 : dots->spare.count;
    take_sample(dots, digests, input, settled);
    merge_crowds(dots, &input->world->grid.field, input->sighted->viewer);
    dots->sample = sample_number(moment.time);
    return SAND_OK;
}

// A shape needs more pixels than a plain dot to be told from the others.
static float dot_size(Emblem emblem, float plain) {
    return roundf(plain * (emblem.icon != SAND_ICON_BY_KIND || emblem.building ? 1.75f : 1.0f));
}

sand_Status sand_dots_draw(const Dots *dots, const MinimapInput *input, const Chart *chart, Moment moment,
                           Sprites *sprites) {
    const float eased = float_clamp((float)(moment.time * SAMPLES_PER_SECOND - dots->sample), 0.0f, 1.0f);
    const float plain = float_max(float_max(chart->size.x, chart->size.y) / 56.0f, 4.0f * input->pen->scale);
    TRY(ARRAY_RESERVE(input->world->memory, sprites, sprites->count + dots->shown.count));
    for (size_t i = 0; i < dots->shown.count; i++) {
        const Dot *dot = &dots->all.items[dots->shown.items[i]];
        const Vec2 ground = {float_mix(dot->from.x, dot->to.x, eased), float_mix(dot->from.y, dot->to.y, eased)};
        const float opacity = (dot->arriving ? eased : 1.0f) * (dot->leaving ? 1.0f - eased : 1.0f);
        sprites->items[sprites->count++] = sand_icon_sprite(
            input->pen, dot->emblem, sand_chart_pixel(chart, ground), dot_size(dot->emblem, plain), opacity, false);
    }
    return SAND_OK;
}
