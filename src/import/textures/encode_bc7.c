// Two of BC7's modes, neither with partitions. Mode 6 puts all four channels on one line of 16 steps. Mode 5 has a
// line of 4 steps for three channels and another for the fourth, which suits cut-outs and packed masks.
#include "assets/textures/bptc.h"
#include "base/memory.h"
#include "import/textures/compress.h"

#include <SDL3/SDL_stdinc.h>

// A block's summed squared error, below which the second mode is not worth trying.
enum { SMALL_ERROR = 4 * BLOCK_TEXELS };

typedef int16_t Planes[4][BLOCK_TEXELS];

// What a line covers, and how finely it is stored.
typedef struct Plan {
    int first, end; // Channels.
    int value_bits; // Of each endpoint's channel.
    bool low_bit;   // Its channels share one more bit.
    uint32_t index_bits;
} Plan;

static const Plan MODE_6 = {0, 4, 7, true, 4};
static const Plan MODE_5_COLOR = {0, 3, 7, false, 2};
static const Plan MODE_5_ALPHA = {3, 4, 8, false, 2};

typedef struct Line {
    int32_t ends[2][4]; // As bytes, the way that a decoder widens them.
    int32_t indices[BLOCK_TEXELS];
    int32_t errors[4], error; // Summed squares.
} Line;

// The direction in which the texels vary most, by power iteration on their covariance.
static inline void find_axis(Planes planes, Plan plan, int64_t axis[4]) {
    int32_t sums[4] = {0};
    int32_t covariance[4][4];
    int widest = plan.first;
    for (int a = plan.first; a < plan.end; a++) {
        for (int i = 0; i < BLOCK_TEXELS; i++) {
            sums[a] += planes[a][i];
        }
        for (int b = plan.first; b <= a; b++) {
            int32_t products = 0;
            for (int i = 0; i < BLOCK_TEXELS; i++) {
                products += planes[a][i] * planes[b][i];
            }
            covariance[a][b] = covariance[b][a] = BLOCK_TEXELS * products - sums[a] * sums[b];
        }
        widest = covariance[a][a] > covariance[widest][widest] ? a : widest;
    }
    for (int a = plan.first; a < plan.end; a++) {
        for (int b = plan.first; b < plan.end; b++) {
            axis[a] += (int64_t)covariance[a][b] * covariance[b][widest];
        }
    }
}

static inline void start_line(Planes planes, Plan plan, Line *line) {
    int64_t axis[4] = {0};
    find_axis(planes, plan, axis);
    int64_t places[BLOCK_TEXELS] = {0};
    int least = 0;
    int greatest = 0;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        for (int channel = plan.first; channel < plan.end; channel++) {
            places[i] += axis[channel] * planes[channel][i];
        }
        least = places[i] < places[least] ? i : least;
        greatest = places[i] > places[greatest] ? i : greatest;
    }
    for (int channel = plan.first; channel < plan.end; channel++) {
        line->ends[0][channel] = planes[channel][least];
        line->ends[1][channel] = planes[channel][greatest];
    }
}

// Moves an endpoint to where it can be stored. Opaque stays opaque, and clear stays clear.
static inline void snap(Plan plan, int32_t end[4]) {
    const int32_t odd_count = (end[0] & 1) + (end[1] & 1) + (end[2] & 1) + (end[3] & 1);
    const int32_t low_bit = end[3] == 255 || (end[3] != 0 && odd_count > 2);
    for (int channel = plan.first; channel < plan.end && plan.value_bits == 7; channel++) {
        const uint32_t nearest = (uint32_t)(end[channel] * 127 + 127) / 255;
        end[channel] = plan.low_bit ? (end[channel] & ~1) | low_bit : (int32_t)widen_to_byte(nearest, 7);
    }
}

static inline void choose_indices(Planes planes, Plan plan, Line *line) {
    snap(plan, line->ends[0]);
    snap(plan, line->ends[1]);
    int32_t places[BLOCK_TEXELS] = {0};
    int32_t length = 0;
    for (int channel = plan.first; channel < plan.end; channel++) {
        const int16_t step = (int16_t)(line->ends[1][channel] - line->ends[0][channel]);
        length += step * step;
        for (int i = 0; i < BLOCK_TEXELS; i++) {
            places[i] += (int16_t)(planes[channel][i] - line->ends[0][channel]) * step;
        }
    }
    // The only floats. With no sum among them, no compiler can fuse them and round differently.
    const int32_t last = (1 << plan.index_bits) - 1;
    const float half_steps = (float)(2 * last) / (float)SDL_max(length, 1);
    int16_t weights[BLOCK_TEXELS];
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        const int32_t index = ((int32_t)((float)places[i] * half_steps) + 1) / 2;
        line->indices[i] = SDL_clamp(index, 0, last);
        weights[i] = (int16_t)bptc_weight((uint32_t)line->indices[i], plan.index_bits);
    }
    line->error = 0;
    for (int channel = plan.first; channel < plan.end; channel++) {
        int32_t error = 0;
        for (int i = 0; i < BLOCK_TEXELS; i++) {
            const int32_t decoded = bptc_mix(line->ends[0][channel], line->ends[1][channel], weights[i]);
            const int16_t miss = (int16_t)(decoded - planes[channel][i]);
            error += miss * miss;
        }
        line->errors[channel] = error;
        line->error += error;
    }
}

static int32_t divide_to_byte(int64_t dividend, int64_t divisor) {
    const int64_t quotient = (dividend + divisor / 2) / divisor;
    return (int32_t)SDL_clamp(quotient, 0, 255);
}

// The endpoints that suit the indices best, by least squares.
static inline void move_ends(Planes planes, Plan plan, Line *line) {
    int16_t weights[BLOCK_TEXELS];
    int64_t firsts = 0, seconds = 0, mixed = 0;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        weights[i] = (int16_t)bptc_weight((uint32_t)line->indices[i], plan.index_bits);
        firsts += (64 - weights[i]) * (64 - weights[i]);
        seconds += weights[i] * weights[i];
        mixed += (64 - weights[i]) * weights[i];
    }
    const int64_t determinant = firsts * seconds - mixed * mixed;
    for (int channel = plan.first; channel < plan.end && determinant > 0; channel++) {
        int32_t first = 0;
        int32_t second = 0;
        for (int i = 0; i < BLOCK_TEXELS; i++) {
            first += (int16_t)(64 - weights[i]) * planes[channel][i];
            second += weights[i] * planes[channel][i];
        }
        line->ends[0][channel] = divide_to_byte(64 * (first * seconds - second * mixed), determinant);
        line->ends[1][channel] = divide_to_byte(64 * (second * firsts - first * mixed), determinant);
    }
}

static Line fit_line(Planes planes, Plan plan) {
    Line line = {0};
    start_line(planes, plan, &line);
    choose_indices(planes, plan, &line);
    if (line.error > 0) {
        Line moved = line;
        move_ends(planes, plan, &moved);
        choose_indices(planes, plan, &moved);
        line = moved.error < line.error ? moved : line;
    }
    // The first index is stored without its top bit.
    const int32_t last = (1 << plan.index_bits) - 1;
    if (line.indices[0] > last / 2) {
        for (int channel = 0; channel < 4; channel++) {
            SWAP(line.ends[0][channel], line.ends[1][channel]);
        }
        for (int i = 0; i < BLOCK_TEXELS; i++) {
            line.indices[i] = last - line.indices[i];
        }
    }
    return line;
}

// Bits enter at the top, so once there are 128 the first is the lowest.
static void put_bits(BlockBits *bits, int32_t value, int count) {
    bits->low = bits->low >> count | bits->high << (64 - count);
    bits->high = bits->high >> count | (uint64_t)value << (64 - count);
}

static void put_ends(BlockBits *bits, Plan plan, const Line *line) {
    for (int i = 2 * plan.first; i < 2 * plan.end; i++) {
        put_bits(bits, line->ends[i % 2][i / 2] >> (8 - plan.value_bits), plan.value_bits);
    }
    for (int end = 0; end < 2 && plan.low_bit; end++) {
        put_bits(bits, line->ends[end][0] & 1, 1);
    }
}

static void put_indices(BlockBits *bits, Plan plan, const Line *line) {
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        put_bits(bits, line->indices[i], (int)plan.index_bits - (i == 0));
    }
}

static BlockBits pack_mode_6(const Line *line) {
    BlockBits bits = {0};
    put_bits(&bits, 1 << 6, 7);
    put_ends(&bits, MODE_6, line);
    put_indices(&bits, MODE_6, line);
    return bits;
}

// `lone` is the channel that has traded places with alpha.
static BlockBits pack_mode_5(const Line *color, const Line *alpha, int lone) {
    BlockBits bits = {0};
    put_bits(&bits, 1 << 5, 6);
    put_bits(&bits, (lone + 1) % 4, 2);
    put_ends(&bits, MODE_5_COLOR, color);
    put_ends(&bits, MODE_5_ALPHA, alpha);
    put_indices(&bits, MODE_5_COLOR, color);
    put_indices(&bits, MODE_5_ALPHA, alpha);
    return bits;
}

// Exact: a byte that 7 bits cannot hold lies a third of the way between two that they can.
static BlockBits encode_solid(const uint8_t texel[4]) {
    Line line = {.ends = {[0][3] = texel[3], [1][3] = texel[3]}};
    for (int channel = 0; channel < 3; channel++) {
        const int32_t near = (int32_t)widen_to_byte(texel[channel] >> 1, 7);
        line.ends[0][channel] = near;
        line.ends[1][channel] = near + 2 * (texel[channel] - near);
    }
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        line.indices[i] = 1;
    }
    return pack_mode_5(&line, &line, 3);
}

static BlockBits encode_varied(ByteBlock texels) {
    Planes planes;
    for (int i = 0; i < 4 * BLOCK_TEXELS; i++) {
        planes[i % 4][i / 4] = texels[i / 4][i % 4];
    }
    const Line line = fit_line(planes, MODE_6);
    if (line.error < SMALL_ERROR) {
        return pack_mode_6(&line);
    }
    int lone = 3;
    for (int channel = 0; channel < 3; channel++) {
        lone = line.errors[channel] > line.errors[lone] ? channel : lone;
    }
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        SWAP(planes[lone][i], planes[3][i]);
    }
    const Line color = fit_line(planes, MODE_5_COLOR);
    const Line alpha = fit_line(planes, MODE_5_ALPHA);
    return color.error + alpha.error < line.error ? pack_mode_5(&color, &alpha, lone) : pack_mode_6(&line);
}

void sand_encode_bc7(ByteBlock texels, uint8_t block[16]) {
    const uint8_t *bytes = (const uint8_t *)texels;
    const bool solid = memcmp(bytes, bytes + 4, sizeof(ByteBlock) - 4) == 0;
    const BlockBits bits = solid ? encode_solid(texels[0]) : encode_varied(texels);
    write_little_u64(block, bits.low);
    write_little_u64(block + 8, bits.high);
}
