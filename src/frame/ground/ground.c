#include "frame/ground/ground.h"

#include "base/digest.h"
#include "base/error.h"
#include "frame/light/light_grid.h"

static bool is_same_square(Square a, Square b) {
    return a.column == b.column && a.row == b.row && a.order == b.order;
}

static ChunkSlot *find_slot(const Ground *ground, Square square) {
    for (size_t i = 0; i < ground->slots.count; i++) {
        if (is_same_square(ground->slots.items[i].chunk.square, square)) {
            return &ground->slots.items[i];
        }
    }
    return NULL;
}

// The one that has been idle the longest, or a new one if this frame uses them all.
static sand_Status claim_slot(Ground *ground, const Terrain *terrain, ChunkSlot **claimed) {
    *claimed = NULL;
    for (size_t i = 0; i < ground->slots.count; i++) {
        ChunkSlot *slot = &ground->slots.items[i];
        if (slot->last_used < (*claimed ? (*claimed)->last_used : ground->frames)) {
            *claimed = slot;
        }
    }
    if (!*claimed) {
        ChunkSlot slot = {0};
        TRY(ARRAY_RESERVE(ground->assets->memory, &ground->slots, ground->slots.count + 1));
        TRY(sand_assets_reserve_mesh(ground->assets, CHUNK_VERTICES, CHUNK_TRIANGLES, terrain->material.index,
                                     &slot.mesh));
        *claimed = &ground->slots.items[ground->slots.count++];
        **claimed = slot;
    }
    return SAND_OK;
}

static bool holds(const ChunkSlot *slot, const Chunk *chunk) {
    return is_same_square(slot->chunk.square, chunk->square) && slot->chunk.digest == chunk->digest &&
           memcmp(slot->chunk.edge_orders, chunk->edge_orders, sizeof chunk->edge_orders) == 0;
}

static sand_Status place_chunk(Ground *ground, Knowledge known, const Chunk *chunk, Object *object) {
    ChunkSlot *slot = find_slot(ground, chunk->square);
    if (!slot) {
        TRY(claim_slot(ground, known.terrain, &slot));
    }
    slot->last_used = ground->frames;
    if (!holds(slot, chunk)) {
        slot->chunk = (Chunk){0};
        TRY(sand_chunk_build(chunk, known, slot->mesh.index));
        slot->chunk = *chunk;
        ground->built++;
    }
    sand_Object source = sand_default_object();
    source.mesh = slot->mesh;
    source.position = (Vec3){known.terrain->min.x, 0.0f, known.terrain->min.y};
    source.casts_shadow = chunk->casts_shadow;
    source.kind = SAND_KIND_GROUND;
    *object = sand_object_pack(ground->assets, &source);
    return SAND_OK;
}

sand_Status sand_ground_follow(Ground *ground, const Sighted *sighted, const Lens *lens,
                               const sand_Quality *quality) {
    const Survey *survey = sighted->terrain;
    ground->sightings.count = 0;
    ground->built = 0;
    if (!survey) {
        return SAND_OK;
    }
    ground->assets = survey->known.terrain->assets;
    ground->frames++;
    TRY(sand_choose_chunks(ground, survey, lens, quality, sand_shadow_light(sighted)));
    const size_t count = ground->chunks.count;
    TRY(ARRAY_RESERVE(ground->assets->memory, &ground->objects, count));
    TRY(ARRAY_RESERVE(ground->assets->memory, &ground->sightings, count));

    // First, so that no chunk's slot is given away before its turn.
    for (size_t i = 0; i < count; i++) {
        ChunkSlot *slot = find_slot(ground, ground->chunks.items[i].square);
        if (slot) {
            slot->last_used = ground->frames;
        }
    }
    for (size_t i = 0; i < count; i++) {
        TRY(place_chunk(ground, survey->known, &ground->chunks.items[i], &ground->objects.items[i]));
        ground->sightings.items[ground->sightings.count++] = (Sighting){.object = &ground->objects.items[i]};
    }
    return SAND_OK;
}

// Waves drift through noise that repeats, so that their place stays precise however late it is.
static WaterConstants describe_water(const sand_Water *water, Vec3 eye, double time) {
    const double density = 1.0 / water->wave_length;
    const double drift = fmod(time, 1e9) * water->wave_speed * density;
    return (WaterConstants){
        .level_clarity_shore_on = {water->level - eye.y, 1.0f / water->clarity, 1.0f / water->shore_depth, 1.0f},
        .shallow_foam = vec4_from(water->shallow_color, water->foam),
        .deep_slope = vec4_from(water->deep_color, water->wave_slope),
        .waves = {(float)fmod(eye.x * density, NOISE_PERIOD), (float)fmod(eye.z * density, NOISE_PERIOD),
                  (float)density, (float)fmod(drift, NOISE_PERIOD)},
    };
}

// All of the terrain counts, not just what is in view, so that the cascades keep still when the camera pans.
Interval sand_ground_heights(const World *world, const Sighted *sighted) {
    const Survey *survey = sighted->terrain;
    return interval_join(survey ? (Interval){survey->whole.low, survey->whole.high} : EMPTY_INTERVAL,
                         world->has_water ? (Interval){world->water.level, world->water.level} : EMPTY_INTERVAL);
}

void sand_ground_describe(Ground *ground, const World *world, const Sighted *sighted, const sand_Frame *frame,
                          FramePacket *packet, Interval *heights) {
    const Vec3 eye = frame->camera.eye;
    *heights = interval_join(*heights, sand_ground_heights(world, sighted));
    packet->terrain = ground->sightings.count > 0;
    packet->constants.terrain = world->terrain.constants;
    ground->water_level = world->water.level;
    ground->has_water =
        world->has_water && (eye.y > world->water.level || frame->camera.projection == SAND_ORTHOGRAPHIC);
    if (ground->has_water) {
        const double time = sand_frame_time(frame->time, sighted);
        packet->constants.water = describe_water(&world->water, eye, time);
    }
}

uint64_t sand_ground_digest(const World *world, const Sighted *sighted) {
    uint32_t words[sizeof world->water / sizeof(uint32_t)];
    memcpy(words, &world->water, sizeof words);
    uint64_t digest = sand_digest(world->terrain.serial, 0);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        digest = sand_digest(digest, words[i]);
    }
    return sand_digest(digest, sighted->terrain ? sighted->terrain->whole.digest : 0);
}

void sand_ground_free(Ground *ground) {
    if (!ground->assets) {
        return;
    }
    Memory *memory = ground->assets->memory;
    for (size_t i = 0; i < ground->slots.count; i++) {
        sand_assets_destroy_mesh(ground->assets, ground->slots.items[i].mesh);
    }
    ARRAY_FREE(memory, &ground->splits);
    ARRAY_FREE(memory, &ground->slots);
    ARRAY_FREE(memory, &ground->chunks);
    ARRAY_FREE(memory, &ground->objects);
    ARRAY_FREE(memory, &ground->sightings);
}
