// An edit leaves each old sample with all who knew it, and each snapshot then lets those who see it catch up.
#include "base/error.h"
#include "world/terrain.h"

#include <SDL3/SDL_stdinc.h>

// The first memory that is not before the sample's.
static size_t search(const MemoryTile *tile, uint32_t column, uint32_t row) {
    size_t first = 0;
    for (size_t end = tile->memories.count; first < end;) {
        const size_t middle = (first + end) / 2;
        const sand_TerrainMemory *memory = &tile->memories.items[middle];
        if (memory->row < row || (memory->row == row && memory->column < column)) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

static bool is_of_sample(const MemoryTile *tile, size_t index, uint32_t column, uint32_t row) {
    return index < tile->memories.count && tile->memories.items[index].column == column &&
           tile->memories.items[index].row == row;
}

const sand_TerrainMemory *sand_tile_recall(const MemoryTile *tile, uint32_t player, uint32_t column, uint32_t row) {
    for (size_t i = search(tile, column, row); is_of_sample(tile, i, column, row); i++) {
        if (tile->memories.items[i].players & player) {
            return &tile->memories.items[i];
        }
    }
    return NULL;
}

// How many of the samples from `first` to `last` lie in a column or row of tiles.
static size_t overlap(uint32_t first, uint32_t last, uint32_t tile) {
    return SDL_min(last + 1, (tile + 1) * MEMORY_TILE) - SDL_max(first, tile * MEMORY_TILE);
}

sand_Status sand_terrain_make_room(Terrain *terrain, SampleRect rect) {
    for (uint32_t z = rect.top / MEMORY_TILE; z <= rect.bottom / MEMORY_TILE; z++) {
        for (uint32_t x = rect.left / MEMORY_TILE; x <= rect.right / MEMORY_TILE; x++) {
            MemoryTile *tile = sand_memory_tile(terrain, x * MEMORY_TILE, z * MEMORY_TILE);
            const size_t added = overlap(rect.left, rect.right, x) * overlap(rect.top, rect.bottom, z);
            TRY(ARRAY_RESERVE(terrain->assets->memory, &tile->memories, tile->memories.count + added));
        }
    }
    return SAND_OK;
}

void sand_terrain_remember(Terrain *terrain, uint32_t column, uint32_t row, TerrainSample sample,
                           uint32_t players) {
    MemoryTile *tile = sand_memory_tile(terrain, column, row);
    sand_TerrainMemory *memories = tile->memories.items;
    size_t place = search(tile, column, row);
    for (; is_of_sample(tile, place, column, row); place++) {
        players &= ~memories[place].players;
    }
    if (players != 0) {
        memmove(&memories[place + 1], &memories[place], (tile->memories.count++ - place) * sizeof *memories);
        memories[place] = (sand_TerrainMemory){column, row, sample.height, sample.paint, players};
    }
}

// The cell at a place along one axis, or NONE. Samples on the battlefield's far edge count as within it.
static uint32_t sight_cell(float place, float min, float max, uint32_t count) {
    const float cell = (place - min) * ((float)count / (max - min));
    return float_within(cell, 0.0f, (float)count + 0.01f) ? SDL_min((uint32_t)cell, count - 1) : NONE;
}

// `corner` is any of the tile's samples.
static SampleRect tile_samples(const sand_TerrainMemory *corner) {
    const uint32_t left = corner->column / MEMORY_TILE * MEMORY_TILE;
    const uint32_t top = corner->row / MEMORY_TILE * MEMORY_TILE;
    return (SampleRect){left, top, left + MEMORY_TILE - 1, top + MEMORY_TILE - 1};
}

static void observe_tile(Terrain *terrain, MemoryTile *tile, const SightGrid *grid) {
    const sand_Battlefield *field = &grid->field;
    const SampleRect rect = tile_samples(tile->memories.items);
    uint32_t columns[MEMORY_TILE];
    uint32_t rows[MEMORY_TILE];
    for (uint32_t i = 0; i < MEMORY_TILE; i++) {
        const float x = terrain->min.x + (float)(rect.left + i) * terrain->spacing.x;
        const float z = terrain->min.y + (float)(rect.top + i) * terrain->spacing.y;
        columns[i] = sight_cell(x, field->min.x, field->max.x, field->columns);
        rows[i] = sight_cell(z, field->min.y, field->max.y, field->rows);
    }
    uint32_t learners = 0;
    size_t kept = 0;
    for (size_t i = 0; i < tile->memories.count; i++) {
        sand_TerrainMemory memory = tile->memories.items[i];
        const uint32_t column = columns[memory.column - rect.left];
        const uint32_t row = rows[memory.row - rect.top];
        const uint32_t seeing =
            column == NONE || row == NONE ? 0 : grid->visible.items[row * field->columns + column];
        learners |= memory.players & seeing;
        memory.players &= ~seeing;
        tile->memories.items[kept] = memory;
        kept += memory.players != 0;
    }
    tile->memories.count = kept;
    sand_surveys_expire(terrain, rect, learners, false);
}

void sand_terrain_observe(Terrain *terrain, const SightGrid *grid) {
    if (terrain->observed_grid == grid->serial) {
        return;
    }
    for (size_t i = 0; i < terrain->tiles.count; i++) {
        if (terrain->tiles.items[i].memories.count > 0) {
            observe_tile(terrain, &terrain->tiles.items[i], grid);
        }
    }
    terrain->observed_grid = grid->serial;
}

// Players' surveys are emptied, to start again from the truth's.
void sand_terrain_forget(Terrain *terrain) {
    for (size_t i = 0; i < terrain->tiles.count; i++) {
        terrain->tiles.items[i].memories.count = 0;
    }
    for (int player = 0; player < SAND_MAX_PLAYERS; player++) {
        terrain->surveys[player].summaries.count = 0;
    }
    terrain->observed_grid = 0;
}

sand_Status sand_terrain_save_memories(Terrain *terrain, sand_Memories *memories) {
    terrain->saved.count = 0;
    for (size_t i = 0; i < terrain->tiles.count; i++) {
        const MemoryTile *tile = &terrain->tiles.items[i];
        for (size_t k = 0; k < tile->memories.count; k++) {
            TRY(ARRAY_PUSH(terrain->assets->memory, &terrain->saved, tile->memories.items[k]));
        }
    }
    memories->terrain = terrain->saved.items;
    memories->terrain_count = (uint32_t)terrain->saved.count;
    return SAND_OK;
}

sand_Status sand_terrain_admit_memories(Terrain *terrain, const SightGrid *grid, const sand_Memories *memories) {
    REQUIRE(memories->terrain || memories->terrain_count == 0, "memories: terrain is null, but its count is not 0");
    for (size_t i = 0; i < terrain->tiles.count; i++) {
        terrain->tiles.items[i].incoming = 0;
    }
    for (uint32_t i = 0; i < memories->terrain_count; i++) {
        const sand_TerrainMemory *memory = &memories->terrain[i];
        REQUIRE(memory->column < terrain->columns && memory->row < terrain->rows,
                "memories: terrain %u: its sample is not among the terrain's %ux%u", i, terrain->columns,
                terrain->rows);
        REQUIRE(sand_within_reach(memory->height),
                "memories: terrain %u: its height is not finite, or is beyond SAND_MAX_TERRAIN_REACH", i);
        if (memory->players & ~grid->all_players) {
            return FAIL(SAND_ERROR_UNKNOWN_PLAYER,
                        "memories: terrain %u: one who remembers it is not among the battlefield's players", i);
        }
        MemoryTile *tile = sand_memory_tile(terrain, memory->column, memory->row);
        TRY(ARRAY_RESERVE(terrain->assets->memory, &tile->memories, ++tile->incoming));
    }
    return SAND_OK;
}

void sand_terrain_restore_memories(Terrain *terrain, const SightGrid *grid, const sand_Memories *memories) {
    sand_terrain_forget(terrain);
    for (uint32_t i = 0; i < memories->terrain_count; i++) {
        const sand_TerrainMemory *memory = &memories->terrain[i];
        sand_terrain_remember(terrain, memory->column, memory->row, (TerrainSample){memory->height, memory->paint},
                              memory->players);
    }
    sand_terrain_observe(terrain, grid);
}
