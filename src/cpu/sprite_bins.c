#include "cpu/sprite_bins.h"

#include "base/error.h"

// Advances `cursors` for each tile of each sprite, and with `indices`, writes the sprite where the cursor was.
static inline void sweep(const FramePacket *packet, uint32_t *cursors, uint32_t *indices) {
    const uint32_t columns = divide_up(packet->picture.width, TILE_SIZE);
    for (uint32_t i = 0; i < packet->sprite_count; i++) {
        const word4 bounds = packet->sprites[i].bounds;
        for (uint32_t row = (uint32_t)bounds.y / TILE_SIZE; row * TILE_SIZE < (uint32_t)bounds.w; row++) {
            for (uint32_t column = (uint32_t)bounds.x / TILE_SIZE; column * TILE_SIZE < (uint32_t)bounds.z;
                 column++) {
                const uint32_t place = cursors[row * columns + column]++;
                if (indices) {
                    indices[place] = i;
                }
            }
        }
    }
}

sand_Status sand_sprite_bins_build(SpriteBins *bins, Memory *memory, const FramePacket *packet) {
    bins->starts.count = 0;
    if (packet->sprite_count == 0) {
        return SAND_OK;
    }
    // Tile i's cursor is start i + 1, so filling the tile leaves it where the next one starts.
    const size_t tiles =
        (size_t)divide_up(packet->picture.width, TILE_SIZE) * divide_up(packet->picture.height, TILE_SIZE);
    TRY(ARRAY_RESIZE_ZEROED(memory, &bins->starts, tiles + 1));
    uint32_t *cursors = bins->starts.items + 1;
    sweep(packet, cursors, NULL);
    size_t total = 0;
    for (size_t tile = 0; tile < tiles; tile++) {
        const uint32_t count = cursors[tile];
        cursors[tile] = (uint32_t)total;
        total += count;
    }
    if (total > UINT32_MAX) {
        return FAIL(SAND_ERROR_LIMIT, "overlay: its sprites cover tiles more than %u times", UINT32_MAX);
    }
    TRY(ARRAY_RESIZE(memory, &bins->indices, total));
    sweep(packet, cursors, bins->indices.items);
    return SAND_OK;
}

void sand_sprite_bins_free(SpriteBins *bins, Memory *memory) {
    ARRAY_FREE(memory, &bins->indices);
    ARRAY_FREE(memory, &bins->starts);
}
