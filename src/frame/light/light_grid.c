#include "frame/light/light_grid.h"

#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

const sand_Light *sand_shadow_light(const Sighted *sighted) {
    for (size_t i = 0; i < sighted->lights.count; i++) {
        const sand_Light *light = sighted->lights.items[i];
        if (light->kind == SAND_LIGHT_DIRECTIONAL && light->casts_shadow) {
            return light;
        }
    }
    return NULL;
}

static LightRecord make_record(const sand_Light *light, const Lens *lens) {
    LightRecord record = {
        .color_cone_scale = vec4_from(vec3_scale(light->color, light->intensity), 0.0f),
        .axis_cone_offset = vec4_from(vec3_scale(light->direction, -1.0f), 1.0f),
    };
    if (light->kind != SAND_LIGHT_DIRECTIONAL) {
        record.position_falloff =
            vec4_from(vec3_sub(light->position, lens->eye), 1.0f / (light->range * light->range));
    }
    if (light->kind == SAND_LIGHT_SPOT) {
        const float outer = cosf(radians(light->spot_angle));
        const float inner = cosf(radians(light->spot_angle * (1.0f - light->spot_softness)));
        record.color_cone_scale.w = 1.0f / float_max(inner - outer, 1e-4f);
        record.axis_cone_offset.w = -outer * record.color_cone_scale.w;
    }
    return record;
}

// Sorts the sun first, then the other directional lights, then the rest from the brightest on screen down. Equals
// go by a hash, since the order in which light is summed must not follow the order of submission.
static uint64_t rank(const sand_Light *light, const sand_Light *sun, const Lens *lens) {
    if (light == sun) {
        return 0;
    }
    const LightRecord record = make_record(light, lens);
    const uint64_t hash = SDL_murmur3_32(&record, sizeof record, 0);
    if (light->kind == SAND_LIGHT_DIRECTIONAL) {
        return 1 + hash;
    }
    const float distance =
        lens->perspective ? float_max(vec3_length(vec4_xyz(record.position_falloff)), light->range) : 1.0f;
    const float brightness = vec3_largest(vec4_xyz(record.color_cone_scale)) / (distance * distance);
    return (uint64_t)sand_float_key(-brightness) << 32 | hash;
}

static sand_Status rank_lights(Sorter *ranking, Memory *memory, const Sighted *sighted, const Lens *lens) {
    const sand_Light *sun = sand_shadow_light(sighted);
    TRY(sand_sorter_begin(ranking, memory, sighted->lights.count));
    for (uint32_t i = 0; i < sighted->lights.count; i++) {
        const sand_Light *light = sighted->lights.items[i];
        if (light->kind == SAND_LIGHT_DIRECTIONAL ||
            sand_lens_sees(lens, vec3_sub(light->position, lens->eye), light->range)) {
            sand_sorter_add(ranking, rank(light, sun, lens), i);
        }
    }
    sand_sorter_sort(ranking);
    return SAND_OK;
}

// The cells that a sphere covers along one axis of the picture, which is `pixels` long.
static Range covered_cells(const Lens *lens, Vec3 axis, uint32_t pixels, Vec3 center, float radius) {
    const float along = vec3_dot(axis, center);
    const float depth = vec3_dot(lens->forward, center);
    float low = along - radius;
    float high = along + radius;
    if (lens->perspective) {
        // The slopes of the two tangents from the eye. One that points behind it leaves that side unbounded.
        const float tangent = sqrtf(float_max(along * along + depth * depth - radius * radius, 0.0f));
        const float low_depth = tangent * depth + radius * along;
        const float high_depth = tangent * depth - radius * along;
        low = tangent > 0.0f && low_depth > 0.0f ? (tangent * along - radius * depth) / low_depth : -INFINITY;
        high = tangent > 0.0f && high_depth > 0.0f ? (tangent * along + radius * depth) / high_depth : INFINITY;
    }
    const float pixel = sand_lens_pixel_size(lens, 1.0f);
    const float last = (float)(pixels - 1);
    const uint32_t first_cell =
        (uint32_t)float_clamp(low / pixel + 0.5f * (float)pixels, 0.0f, last) / LIGHT_CELL_SIZE;
    const uint32_t last_cell =
        (uint32_t)float_clamp(high / pixel + 0.5f * (float)pixels, 0.0f, last) / LIGHT_CELL_SIZE;
    return (Range){first_cell, last_cell >= first_cell ? last_cell - first_cell + 1 : 0};
}

static void mark_cells(uint32_t *bits, uint32_t words, Range cells, uint32_t light) {
    for (uint32_t cell = cells.first; cell < cells.first + cells.count; cell++) {
        bits[cell * words + light / 32] |= 1u << (light % 32);
    }
}

sand_Status sand_light_grid_build(LightGrid *grid, Memory *memory, const Sighted *sighted, const Lens *lens,
                                  FramePacket *packet) {
    TRY(rank_lights(&grid->ranking, memory, sighted, lens));
    const uint32_t count = (uint32_t)SDL_min(grid->ranking.count, SAND_MAX_VISIBLE_LIGHTS);
    const uint32_t columns = divide_up(lens->width, LIGHT_CELL_SIZE);
    const uint32_t lines = columns + divide_up(lens->height, LIGHT_CELL_SIZE);
    // Room for every light that could come into view, so that moving the camera allocates nothing.
    const uint32_t most = (uint32_t)SDL_min(sighted->lights.count, SAND_MAX_VISIBLE_LIGHTS);
    TRY(ARRAY_RESERVE(memory, &grid->records, most));
    TRY(ARRAY_RESERVE(memory, &grid->bits, lines * divide_up(most, 32)));

    uint32_t directional = 0;
    for (uint32_t i = 0; i < count; i++) {
        const sand_Light *light = sighted->lights.items[grid->ranking.items[i].value];
        grid->records.items[i] = make_record(light, lens);
        directional += light->kind == SAND_LIGHT_DIRECTIONAL;
    }

    const uint32_t words = divide_up(count - directional, 32);
    grid->bits.count = 0;
    TRY(ARRAY_RESIZE_ZEROED(memory, &grid->bits, lines * words));
    for (uint32_t i = directional; i < count; i++) {
        const Vec3 center = vec4_xyz(grid->records.items[i].position_falloff);
        const float range = sighted->lights.items[grid->ranking.items[i].value]->range;
        const Range across = covered_cells(lens, lens->right, lens->width, center, range);
        const Range down = covered_cells(lens, vec3_scale(lens->up, -1.0f), lens->height, center, range);
        mark_cells(grid->bits.items, words, across, i - directional);
        mark_cells(grid->bits.items + columns * words, words, down, i - directional);
    }

    packet->lights = grid->records.items;
    packet->light_count = count;
    packet->light_bits = grid->bits.items;
    packet->light_bit_words = lines * words;
    packet->constants.lights =
        (word4){(int32_t)directional, (int32_t)words, (int32_t)columns, (int32_t)(lines * words)};
    return SAND_OK;
}

void sand_light_grid_free(LightGrid *grid, Memory *memory) {
    ARRAY_FREE(memory, &grid->records);
    ARRAY_FREE(memory, &grid->bits);
    sand_sorter_free(&grid->ranking, memory);
}
