#include "frame/ground/decals.h"

#include "base/color.h"
#include "base/digest.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

_Static_assert(DECAL_PICTURE == SAND_MARK_DECAL && DECAL_TRACKS == SAND_MARK_TRACKS &&
                   DECAL_SCORCH == SAND_MARK_SCORCH && DECAL_RUBBLE == SAND_MARK_RUBBLE,
               "a mark's kind is its pattern");

enum { MOST_BINS_ACROSS = 160, DECAL_WORDS = sizeof(Decal) / sizeof(uint32_t) };

// Under this many to a square metre, further marks of a kind would not show, so a pile-up has a bounded cost.
#define DEEPEST_PILE 16.0f

// Their side is a power of two and they keep their places in the world, so moving the camera does not change which
// marks a pile loses.
typedef struct DecalBins {
    float side;
    Vec2 corner;
    uint32_t columns, rows;
} DecalBins;

static float opacity_at(const sand_MarkMemory *kept, double time) {
    if (time < kept->mark.time || time >= kept->end) {
        return 0.0f;
    }
    return kept->end - time >= kept->mark.fade ? 1.0f : (float)((kept->end - time) / kept->mark.fade);
}

static Vec2 half_size_of(const Decal *decal) {
    return (Vec2){float_from_bits((uint32_t)decal->size_look.x), float_from_bits((uint32_t)decal->size_look.y)};
}

static uint32_t pattern_of(const Decal *decal) {
    return (uint32_t)decal->size_look.w & ((1u << DECAL_PATTERN_BITS) - 1);
}

// From its centre to the corner of the upright rectangle round it.
static Vec2 reach_of(const Decal *decal) {
    const Vec2 half = half_size_of(decal);
    const Vec2 axis = {fabsf(decal->center_axis.z), fabsf(decal->center_axis.w)};
    return (Vec2){axis.x * half.x + axis.y * half.y, axis.y * half.x + axis.x * half.y};
}

// A pattern's seed comes from its place, which nothing hidden can change.
static Decal make_decal(const sand_Mark *mark, const DecalPicture *picture, Vec3 center, float opacity) {
    const Vec2 axis = sand_yaw_axis(mark->yaw);
    const uint32_t seed = mark->kind == SAND_MARK_DECAL
                              ? (picture ? picture->first + 1 : 0)
                              : (uint32_t)(sand_digest_floats(0, mark->position.x, mark->position.y) >> 48);
    return (Decal){{center.x, center.z, axis.x, axis.y},
                   {(int32_t)float_to_bits(0.5f * mark->size.x), (int32_t)float_to_bits(0.5f * mark->size.y),
                    (int32_t)pack_color(vec4_from(vec4_xyz(mark->color), mark->color.w * opacity)),
                    (int32_t)(seed << DECAL_PATTERN_BITS | mark->kind)}};
}

static void list_decals(Decals *decals, const DecalInput *input) {
    const Vec3 middle = box_center(input->relief->whole);
    const float half_height = box_half_size(input->relief->whole).y;
    decals->records.count = 0;
    for (size_t i = 0; i < input->sighted->marks.count; i++) {
        const sand_MarkMemory *kept = input->sighted->marks.items[i];
        const sand_Mark *mark = &kept->mark;
        const Vec3 center = {mark->position.x - input->lens->eye.x, middle.y,
                             mark->position.y - input->lens->eye.z};
        const float reach = 0.5f * (mark->size.x + mark->size.y);
        if (!sand_lens_sees_box(input->lens, center, (Vec3){reach, half_height, reach})) {
            continue;
        }
        const float opacity = opacity_at(kept, input->time);
        const DecalPicture *picture = sand_find_picture(input->pictures, mark->texture);
        if (opacity > 0.0f && (picture || HANDLE_NULL(mark->texture))) {
            decals->records.items[decals->records.count++] = make_decal(mark, picture, center, opacity);
        }
    }
}

// Over the decals, as far as there is ground under them.
static DecalBins fit_bins(const Decals *decals, const DecalInput *input) {
    const sand_Box ground = input->relief->whole;
    Vec2 low = {ground.max.x, ground.max.z};
    Vec2 high = {ground.min.x, ground.min.z};
    for (size_t i = 0; i < decals->records.count; i++) {
        const Vec4 center = decals->records.items[i].center_axis;
        const Vec2 reach = reach_of(&decals->records.items[i]);
        low = (Vec2){float_min(low.x, center.x - reach.x), float_min(low.y, center.y - reach.y)};
        high = (Vec2){float_max(high.x, center.x + reach.x), float_max(high.y, center.y + reach.y)};
    }
    low = (Vec2){float_max(low.x, ground.min.x), float_max(low.y, ground.min.z)};
    const Vec2 size = {float_max(float_min(high.x, ground.max.x) - low.x, 0.0f),
                       float_max(float_min(high.y, ground.max.z) - low.y, 0.0f)};
    const float side = exp2f(ceilf(log2f(float_max(float_max(size.x, size.y) / MOST_BINS_ACROSS, 1.0f))));
    const Vec3 eye = input->lens->eye;
    const Vec2 corner = {(float)(floor(((double)low.x + eye.x) / side) * side - eye.x),
                         (float)(floor(((double)low.y + eye.z) / side) * side - eye.z)};
    return (DecalBins){side, corner, (uint32_t)(size.x / side) + 2, (uint32_t)(size.y / side) + 2};
}

static Range bins_along(float center, float reach, float side, uint32_t count) {
    const uint32_t first = (uint32_t)float_clamp((center - reach) / side, 0.0f, (float)count);
    return (Range){first, (uint32_t)float_clamp((center + reach) / side + 1.0f, 0.0f, (float)count) - first};
}

// Adds it to the bins that it touches, if they have fewer than `most`.
static sand_Status bin_decal(Decals *decals, Memory *memory, const DecalBins *bins, uint32_t index, float most) {
    const Decal *decal = &decals->records.items[index];
    const Vec2 center = {decal->center_axis.x - bins->corner.x, decal->center_axis.y - bins->corner.y};
    const Vec2 axis = {decal->center_axis.z, decal->center_axis.w};
    const Vec2 half = half_size_of(decal);
    const float slack = 0.5f * bins->side * (fabsf(axis.x) + fabsf(axis.y));
    const Range columns = bins_along(center.x, reach_of(decal).x, bins->side, bins->columns);
    const Range rows = bins_along(center.y, reach_of(decal).y, bins->side, bins->rows);
    TRY(ARRAY_RESERVE(memory, &decals->entries, decals->entries.count + (size_t)columns.count * rows.count));
    for (uint32_t row = rows.first; row < rows.first + rows.count; row++) {
        for (uint32_t column = columns.first; column < columns.first + columns.count; column++) {
            const uint32_t bin = row * bins->columns + column;
            const Vec2 gap = {((float)column + 0.5f) * bins->side - center.x,
                              ((float)row + 0.5f) * bins->side - center.y};
            if (fabsf(gap.x * axis.x + gap.y * axis.y) < half.x + slack &&
                fabsf(gap.y * axis.x - gap.x * axis.y) < half.y + slack &&
                (float)decals->counts.items[bin] < most) {
                decals->counts.items[bin]++;
                decals->entries.items[decals->entries.count++] = (DecalEntry){bin, index};
            }
        }
    }
    return SAND_OK;
}

// Each pattern raises the limit, so that no pile can crowd out those beneath it.
static sand_Status bin_decals(Decals *decals, Memory *memory, const DecalBins *bins) {
    decals->entries.count = 0;
    decals->counts.count = 0;
    TRY(ARRAY_RESIZE_ZEROED(memory, &decals->counts, (size_t)bins->columns * bins->rows));
    for (int32_t pattern = DECAL_RUBBLE; pattern >= 0; pattern--) {
        const float most = DEEPEST_PILE * bins->side * bins->side * (float)(DECAL_RUBBLE + 1 - pattern);
        for (uint32_t i = (uint32_t)decals->records.count; i-- > 0;) {
            if (pattern_of(&decals->records.items[i]) == (uint32_t)pattern) {
                TRY(bin_decal(decals, memory, bins, i, most));
            }
        }
    }
    return SAND_OK;
}

// Each start begins at its bin's end, and comes down as the bin is filled from the top.
static void write_words(const Decals *decals, uint32_t *words, uint32_t first_start, uint32_t first_entry) {
    uint32_t *starts = &words[first_start];
    uint32_t end = first_entry;
    for (size_t bin = 0; bin < decals->counts.count; bin++) {
        end += decals->counts.items[bin];
        starts[bin] = end;
    }
    starts[decals->counts.count] = end;
    for (size_t i = 0; i < decals->entries.count; i++) {
        const DecalEntry entry = decals->entries.items[i];
        words[--starts[entry.bin]] = (end + DECAL_WORDS * entry.decal) << DECAL_PATTERN_BITS |
                                     pattern_of(&decals->records.items[entry.decal]);
    }
    memcpy(&words[end], decals->records.items, ARRAY_BYTES(&decals->records));
}

sand_Status sand_decals_build(Decals *decals, const DecalInput *input, LightGrid *grid, FramePacket *packet) {
    if (input->sighted->marks.count == 0 || input->relief->boxes.count == 0) {
        return SAND_OK;
    }
    TRY(ARRAY_RESERVE(input->memory, &decals->records, input->sighted->marks.count));
    list_decals(decals, input);
    const DecalBins bins = fit_bins(decals, input);
    TRY(bin_decals(decals, input->memory, &bins));
    if (decals->entries.count == 0) {
        return SAND_OK;
    }
    const size_t first_start = grid->bits.count;
    const size_t first_entry = first_start + decals->counts.count + 1;
    const size_t word_count = first_entry + decals->entries.count + DECAL_WORDS * decals->records.count;
    if (word_count > INT32_MAX / sizeof(uint32_t)) {
        return FAIL(SAND_ERROR_LIMIT, "marks: those in view overlap too deeply to be drawn");
    }
    TRY(ARRAY_RESIZE(input->memory, &grid->bits, word_count));
    write_words(decals, grid->bits.items, (uint32_t)first_start, (uint32_t)first_entry);

    packet->light_bits = grid->bits.items;
    packet->light_bit_words = (uint32_t)word_count;
    packet->constants.lights.w = (int32_t)word_count;
    DecalConstants *constants = &packet->constants.decals;
    constants->to_bins = (Vec4){1.0f / bins.side, 0.0f, -bins.corner.x / bins.side, -bins.corner.y / bins.side};
    constants->bins =
        (word4){(int32_t)bins.columns, (int32_t)bins.rows, (int32_t)first_start, (int32_t)first_entry};
    constants->to_sun = packet->constants.lights.x > 0 ? packet->lights[0].axis_cone_offset : (Vec4){0};
    return SAND_OK;
}

void sand_decals_free(Decals *decals, Memory *memory) {
    ARRAY_FREE(memory, &decals->records);
    ARRAY_FREE(memory, &decals->entries);
    ARRAY_FREE(memory, &decals->counts);
}
