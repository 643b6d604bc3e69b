// The level of detail that each object had in a view's last frame. An object that leaves the viewer's sight is
// forgotten, so nothing that happens to it in the fog can show in its level later.
#pragma once

#include "world/sight_filter.h"

// Zeroed is empty.
typedef struct LevelMemory {
    ARRAY(uint64_t) keys; // These two go by the indices of the sighted objects.
    ARRAY(uint8_t) levels;
    ARRAY(uint8_t) carried;
    uint32_t scenery_count;
    uint64_t serial; // Of the sighted objects.
} LevelMemory;

sand_Status sand_levels_follow(LevelMemory *levels, const World *world, const Sighted *sighted);
void sand_levels_forget(LevelMemory *levels);
void sand_levels_free(LevelMemory *levels, Memory *memory);
