#include "frame/effects/particles.h"

#include "base/error.h"

// Depths that differ by less than one part in 32,768 count as equal, which spares the sort a pass.
enum { IGNORED_DEPTH_BITS = 8 };

static uint32_t cell_count(uint32_t pixels) {
    return divide_up(pixels, PARTICLE_CELL_SIZE);
}

static PuffLens describe_lens(const Lens *lens, const sand_Light *sun) {
    const Vec3 way = sun ? sun->direction : (Vec3){0};
    return (PuffLens){
        .right_center = vec4_from(lens->right, 0.5f * (float)lens->width - lens->jitter.x),
        .down_center = vec4_from(vec3_scale(lens->up, -1.0f), 0.5f * (float)lens->height - lens->jitter.y),
        .forward_density = vec4_from(lens->forward, 1.0f / sand_lens_pixel_size(lens, 1.0f)),
        .size_near_far = {(float)lens->width, (float)lens->height, lens->near_plane, lens->far_plane},
        .sun_perspective = {-vec3_dot(way, lens->right), vec3_dot(way, lens->up), vec3_dot(way, lens->forward),
                            lens->perspective ? 1.0f : 0.0f},
    };
}

static ParticleLayer begin_layer(const Effects *effects, const Lens *lens, const sand_Light *sun) {
    const Matrix clip = sand_lens_matrix(lens);
    ParticleLayer layer = {
        .constants = {
            .sun = sun ? vec4_from(vec3_scale(sun->color, sun->intensity), 0.0f) : (Vec4){0},
            .depth = {clip.rows[2].w, vec3_dot(vec4_xyz(clip.rows[2]), lens->forward), clip.rows[3].w,
                      vec3_dot(vec4_xyz(clip.rows[3]), lens->forward)},
            .grid = {(int32_t)cell_count(lens->width), (int32_t)lens->width, (int32_t)lens->height, 0},
        }};
    for (uint32_t slot = 0; slot < PARTICLE_TEXTURES; slot++) {
        layer.textures[slot] = effects->slots[slot].users > 0 ? effects->slots[slot].texture : NONE;
    }
    return layer;
}

// Enough for most frames within the budget, so that a battle seldom has to ask for more.
static sand_Status make_room(Particles *particles, Memory *memory, const Jets *jets, const Lens *lens,
                             const sand_Quality *quality) {
    const size_t room = jets->particles > quality->particles ? jets->particles : quality->particles;
    const size_t cells = (size_t)cell_count(lens->width) * cell_count(lens->height);
    particles->items.count = particles->shown.count = 0;
    TRY(ARRAY_RESERVE(memory, &particles->items, room));
    TRY(ARRAY_RESERVE(memory, &particles->spots, room));
    TRY(ARRAY_RESERVE(memory, &particles->shown, jets->items.capacity));
    TRY(ARRAY_RESIZE_ZEROED(memory, &particles->shown, jets->items.count));
    TRY(sand_sorter_begin(&particles->order, memory, quality->particles));
    return ARRAY_RESERVE(memory, &particles->bins,
                         cells * (2 + (size_t)float_min(quality->particle_overdraw, 32.0f)) +
                             8 * (size_t)quality->particles);
}

// A task's part of Jets.by_emitter, and where it writes.
typedef struct Share {
    uint32_t first_jet, first_particle;
} Share;

typedef struct Emission {
    Emitting emitting;
    EmitKernel *emit;
    const Effects *effects;
    const SortItem *jets;
    Share shares[MAX_FINE_CHUNKS + 1]; // Each one's jets end where the next one's begin.
} Emission;

// Gives each task about as many particles, and room for all of them.
static void share_jets(Emission *emission, const Jets *jets, Chunks chunks) {
    Share share = {0};
    for (uint32_t chunk = 0; chunk < chunks.chunk_count; chunk++) {
        emission->shares[chunk] = share;
        for (; share.first_particle < sand_chunk_start(chunks, chunk + 1); share.first_jet++) {
            const Jet *jet = &jets->items.items[emission->jets[share.first_jet].value];
            share.first_particle += (uint32_t)jet->seed_knot_count_emitter.z;
        }
    }
    emission->shares[chunks.chunk_count] = share;
}

static void emit_share(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Emission *emission = context;
    const Share *share = &emission->shares[chunk];
    Emitting emitting = emission->emitting;
    emitting.next = share->first_particle;
    const SortItem *end = &emission->jets[share[1].first_jet];
    for (const SortItem *first = &emission->jets[share->first_jet], *next = first; first < end; first = next) {
        while (next < end && next->key == first->key) {
            next++;
        }
        const Effect *effect = &emission->effects->items.items[first->key / SAND_MAX_EMITTERS];
        emission->emit(&emitting, &effect->records[first->key % SAND_MAX_EMITTERS], first, (size_t)(next - first));
    }
}

sand_Status sand_particles_emit(Particles *particles, const Jets *jets, const World *world, const Lens *lens,
                                const sand_Quality *quality, const sand_Light *sun) {
    particles->room = quality->particles;
    particles->pixel_room = quality->particle_overdraw * (float)lens->width * (float)lens->height;
    particles->full = false;
    particles->layer = begin_layer(&world->effects, lens, sun);
    TRY(make_room(particles, world->memory, jets, lens, quality));

    Emission emission = {.emitting = {describe_lens(lens, sun), jets->items.items, jets->knots.items,
                                      particles->shown.items, particles->items.items, particles->spots.items, 0},
                         .emit = FOR_WIDTH(sand_emit, world->simd),
                         .effects = &world->effects,
                         .jets = jets->by_emitter.items};
    const Chunks chunks = sand_fine_chunks(world->jobs, jets->particles);
    share_jets(&emission, jets, chunks);
    sand_run(world->jobs, emit_share, &emission, chunks.chunk_count);
    particles->items.count = jets->particles;
    return SAND_OK;
}

void sand_particles_admit(Particles *particles, Range jets) {
    // A copy, which the compiler can keep in registers.
    Particles spent = *particles;
    for (uint32_t jet = jets.first; jet < jets.first + jets.count; jet++) {
        const Range shown = spent.shown.items[jet];
        for (uint32_t i = shown.first;
             i < shown.first + shown.count && sand_particles_spend(&spent, spent.spots.items[i].pixels); i++) {
            sand_sorter_add(&spent.order, sand_float_key(spent.spots.items[i].depth) >> IGNORED_DEPTH_BITS, i);
        }
    }
    particles->room = spent.room;
    particles->pixel_room = spent.pixel_room;
    particles->full = spent.full;
    particles->order.count = spent.order.count;
}

// Each particle marks only the corners of its rectangle, and summing the table along both axes counts them in every
// cell. The table has a spare column and row.
static void count_cells(const Particles *particles, uint32_t *table, uint32_t columns, uint32_t rows) {
    const uint32_t pitch = columns + 1;
    for (size_t i = 0; i < particles->order.count; i++) {
        const Spot spot = particles->spots.items[particles->order.items[i].value];
        table[spot.top * pitch + spot.left]++;
        table[spot.top * pitch + spot.right]--;
        table[spot.bottom * pitch + spot.left]--;
        table[spot.bottom * pitch + spot.right]++;
    }
    for (uint32_t i = pitch; i < rows * pitch; i++) {
        table[i] += table[i - pitch];
    }
}

// Cell i's cursor is start i + 1, so filling the cell leaves it where the next one starts. Returns the last's end.
static uint32_t set_cursors(uint32_t *starts, const uint32_t *table, uint32_t columns, uint32_t rows) {
    uint32_t total = *starts++ = columns * rows + 1;
    for (uint32_t row = 0; row < rows; row++, table += columns + 1) {
        for (uint32_t column = 0, count = 0; column < columns; column++) {
            *starts++ = total;
            count += table[column];
            total += count;
        }
    }
    return total;
}

static void fill_cells(const Particles *particles, uint32_t *bins, uint32_t columns) {
    for (size_t i = 0; i < particles->order.count; i++) {
        const uint32_t index = particles->order.items[i].value;
        const Spot spot = particles->spots.items[index];
        for (size_t row = spot.top; row < spot.bottom; row++) {
            uint32_t *cursors = &bins[1 + row * columns];
            for (size_t column = spot.left; column < spot.right; column++) {
                bins[cursors[column]++] = index;
            }
        }
    }
}

sand_Status sand_particles_finish(Particles *particles, Memory *memory) {
    ParticleLayer *layer = &particles->layer;
    if (particles->order.count == 0) {
        return SAND_OK;
    }
    sand_sorter_sort(&particles->order);
    const uint32_t columns = (uint32_t)layer->constants.grid.x;
    const uint32_t rows = cell_count((uint32_t)layer->constants.grid.z);
    // The counts lie after the starts, where the lists will be.
    const size_t starts = (size_t)columns * rows + 1;
    particles->bins.count = 0;
    TRY(ARRAY_RESIZE_ZEROED(memory, &particles->bins, starts + (size_t)(columns + 1) * (rows + 1)));
    count_cells(particles, particles->bins.items + starts, columns, rows);
    const uint32_t total = set_cursors(particles->bins.items, particles->bins.items + starts, columns, rows);
    TRY(ARRAY_RESIZE(memory, &particles->bins, total));
    fill_cells(particles, particles->bins.items, columns);

    layer->items = particles->items.items;
    layer->count = (uint32_t)particles->items.count;
    layer->constants.grid.w = (int32_t)layer->count;
    layer->bins = particles->bins.items;
    layer->bin_words = total;
    return SAND_OK;
}

void sand_particles_free(Particles *particles, Memory *memory) {
    ARRAY_FREE(memory, &particles->items);
    ARRAY_FREE(memory, &particles->spots);
    ARRAY_FREE(memory, &particles->shown);
    sand_sorter_free(&particles->order, memory);
    ARRAY_FREE(memory, &particles->bins);
}
