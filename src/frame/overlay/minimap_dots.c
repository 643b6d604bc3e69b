// The minimap's dots. Between samples each eases from its place in the last one to its place in this one.
#include "base/error.h"
#include "base/jobs.h"
#include "frame/objects/roll.h"
#include "frame/overlay/minimap.h"

#include <SDL3/SDL_stdinc.h>

#define SAMPLES_PER_SECOND 10.0

// A dot that has moved by more than this share of the map has jumped, and does not glide.
#define JUMP 0.1f

// Each cell keeps one building and one unit. A cell is smaller than a dot, so that crowds stay solid.
enum { CELLS_ALONG = 80, PLANE_CELLS = CELLS_ALONG * CELLS_ALONG, CELL_COUNT = 2 * PLANE_CELLS };

enum { INDEX_BITS = 30, NO_INDEX = (1 << INDEX_BITS) - 1, FEWEST_TRACES = 256 };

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

typedef struct Sampling {
    Dots *dots;
    const Digests *digests;
    const MinimapInput *input;
    bool settled;
    Roll old;                         // The last sample's traces.
    float density, jump;              // In cells to a metre, and metres.
    Chunks chunks;                    // Of the sighted objects. There is at least one.
    uint32_t traces[MAX_FINE_CHUNKS]; // Counts, and then where each chunk starts writing.
    _Atomic uint32_t scenery_count;
} Sampling;

static Trace make_trace(const Sighted *sighted, uint32_t index) {
    const Sighting sighting = sand_sighting(sighted, index);
    const Vec3 position = sand_sighting_position(&sighting, sighted->blend);
    return (Trace){sand_sighting_key(sighted, index), {position.x, position.z}, sand_emblem(sighting.object)};
}

// The first object from `index` on that has a dot, or `end`. Blocks of scenery without any are passed over.
static uint32_t find_dot(const Sampling *sampling, uint32_t index, uint32_t end) {
    const Sighted *sighted = sampling->input->sighted;
    while (index < end) {
        if (index < sighted->scenery_count && sampling->digests->blocks.items[index / SCENERY_BLOCK].dots == 0) {
            const Range block = sand_scenery_block(sighted, index / SCENERY_BLOCK);
            index = block.first + block.count;
        } else if (has_dot(sand_sighting(sighted, index).object, sampling->input->world->assets)) {
            return index;
        } else {
            index++;
        }
    }
    return end;
}

// An object and its ghosts may share a key, and no chunk starts between them.
static uint32_t first_object(const Sampling *sampling, uint32_t chunk) {
    const Sighted *sighted = sampling->input->sighted;
    uint32_t index = sand_chunk_start(sampling->chunks, chunk);
    while (index > 0 && index < sampling->chunks.item_count &&
           sand_sighting_key(sighted, index) == sand_sighting_key(sighted, index - 1)) {
        index++;
    }
    return index;
}

static uint32_t first_old(const Sampling *sampling, uint32_t index) {
    return index < sampling->chunks.item_count
               ? sand_roll_search(&sampling->old, sand_sighted_name(sampling->input->sighted, index))
               : sampling->old.count;
}

// What is there wins over what has gone, and other players win over the viewer, who knows where its own are. Then
// the first wins. A bid also names its object and its old trace, either of which may be NO_INDEX.
static void bid(const Sampling *sampling, const Trace *trace, uint32_t index, uint32_t old) {
    const sand_Battlefield *field = &sampling->input->world->grid.field;
    const Vec2 place = trace->place;
    if (!float_within(place.x, field->min.x, field->max.x) || !float_within(place.y, field->min.y, field->max.y)) {
        return;
    }
    const uint32_t column = (uint32_t)float_min((place.x - field->min.x) * sampling->density, CELLS_ALONG - 1);
    const uint32_t row = (uint32_t)float_min((place.y - field->min.y) * sampling->density, CELLS_ALONG - 1);
    const int precedence = 4 * (index != NO_INDEX) + 2 * !trace->emblem.ghost +
                           (trace->emblem.player != sampling->input->sighted->viewer);
    sand_bid(&sampling->dots->cells.items[(trace->emblem.building ? 0 : PLANE_CELLS) + row * CELLS_ALONG + column],
             ((uint64_t)precedence << INDEX_BITS | (NO_INDEX - index)) << INDEX_BITS | (NO_INDEX - old));
}

static void bid_for_leaving(const Sampling *sampling, uint32_t first, uint32_t end) {
    for (uint32_t old = first; old < end; old++) {
        bid(sampling, &sampling->dots->traces.items[old], NO_INDEX, old);
    }
}

static void bid_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Sampling *sampling = context;
    const Sighted *sighted = sampling->input->sighted;
    const uint32_t start = first_object(sampling, chunk);
    const uint32_t end = first_object(sampling, chunk + 1);
    uint32_t old = chunk > 0 ? first_old(sampling, start) : 0;
    uint32_t count = 0;
    uint32_t scenery_count = 0;
    for (uint32_t i = find_dot(sampling, start, end); i < end; i = find_dot(sampling, i + 1, end)) {
        const Trace trace = make_trace(sighted, i);
        const uint32_t before = old;
        const bool known = sand_roll_advance(&sampling->old, (Name){trace.key, i < sighted->scenery_count}, &old);
        bid_for_leaving(sampling, before, old);
        bid(sampling, &trace, i, known ? old++ : NO_INDEX);
        count++;
        scenery_count += i < sighted->scenery_count;
    }
    bid_for_leaving(sampling, old, first_old(sampling, end));
    sampling->traces[chunk] = count;
    sampling->scenery_count += scenery_count;
}

static Dot winning_dot(const Sampling *sampling, uint64_t highest) {
    const uint32_t index = NO_INDEX - (uint32_t)(highest >> INDEX_BITS & NO_INDEX);
    const uint32_t old_index = NO_INDEX - (uint32_t)(highest & NO_INDEX);
    const Trace *old = &sampling->dots->traces.items[old_index != NO_INDEX ? old_index : 0];
    if (index == NO_INDEX) {
        return (Dot){old->place, old->place, old->emblem, .leaving = true};
    }
    const Trace now = make_trace(sampling->input->sighted, index);
    const bool glides = old_index != NO_INDEX && float_max(fabsf(now.place.x - old->place.x),
                                                           fabsf(now.place.y - old->place.y)) < sampling->jump;
    return (Dot){glides ? old->place : now.place, now.place, now.emblem, .arriving = !glides && !sampling->settled};
}

static void trace_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Sampling *sampling = context;
    const uint32_t end = first_object(sampling, chunk + 1);
    uint32_t next = sampling->traces[chunk];
    for (uint32_t i = find_dot(sampling, first_object(sampling, chunk), end); i < end;
         i = find_dot(sampling, i + 1, end)) {
        sampling->dots->traces.items[next++] = make_trace(sampling->input->sighted, i);
    }
}

static sand_Status take_sample(Sampling *sampling) {
    const World *world = sampling->input->world;
    Dots *dots = sampling->dots;
    dots->cells.count = 0;
    TRY(ARRAY_RESIZE_ZEROED(world->memory, &dots->cells, CELL_COUNT));
    TRY(ARRAY_RESERVE(world->memory, &dots->shown, CELL_COUNT));
    sand_run(world->jobs, bid_chunk, sampling, sampling->chunks.chunk_count);
    const uint32_t trace_count = sand_allot(sampling->chunks, sampling->traces, 0);
    TRY(ARRAY_RESERVE(world->memory, &dots->traces, SDL_max(trace_count, FEWEST_TRACES)));
    dots->shown.count = 0;
    for (uint32_t cell = 0; cell < CELL_COUNT; cell++) {
        const uint64_t highest = dots->cells.items[cell];
        if (highest != 0) {
            dots->shown.items[dots->shown.count++] = winning_dot(sampling, highest);
        }
    }
    sand_run(world->jobs, trace_chunk, sampling, sampling->chunks.chunk_count);
    dots->traces.count = trace_count;
    dots->scenery_count = sampling->scenery_count;
    return SAND_OK;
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

    const Vec2 extent = sand_field_extent(&input->world->grid.field);
    const float side = float_max(extent.x, extent.y);
    Sampling sampling = {
        .dots = dots,
        .digests = digests,
        .input = input,
        .settled = settled,
        .old = settled ? (Roll){0} : ROLL(&dots->traces, dots->scenery_count),
        .density = CELLS_ALONG / side,
        .jump = JUMP * side,
        .chunks = sand_fine_chunks(input->world->jobs, sand_sighted_count(input->sighted)),
    };
    sampling.chunks.chunk_count = SDL_max(sampling.chunks.chunk_count, 1);
    TRY(take_sample(&sampling));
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
        const Dot *dot = &dots->shown.items[i];
        const Vec2 ground = {float_mix(dot->from.x, dot->to.x, eased), float_mix(dot->from.y, dot->to.y, eased)};
        const float opacity = (dot->arriving ? eased : 1.0f) * (dot->leaving ? 1.0f - eased : 1.0f);
        sprites->items[sprites->count++] = sand_icon_sprite(
            input->pen, dot->emblem, sand_chart_pixel(chart, ground), dot_size(dot->emblem, plain), opacity, false);
    }
    return SAND_OK;
}
