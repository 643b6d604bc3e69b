/* What players remember of places that they no longer see, for saving with a game.
 *
 * It is plain data, so that it goes into the host's own format: store meshes and scenery as the host names them.
 * To load, set the battlefield, add the terrain, the zones and the scenery as they really are, submit the saved
 * tick with its sight grid, and then restore the memories. Lasting marks come back with them, all of them. */
#ifndef SANDTABLE_MEMORIES_H
#define SANDTABLE_MEMORIES_H

#include "marks.h"
#include "terrain.h"
#include "zones.h"

/* An object of a snapshot, as `players` last saw it. */
typedef struct sand_Ghost {
    sand_Object object;
    uint32_t players;
    double seen_at; /* That snapshot's time. */
} sand_Ghost;

/* Scenery that `players` know otherwise than it is. */
typedef struct sand_SceneryMemory {
    sand_Scenery scenery; /* Null if it has been removed. */
    sand_Object object;   /* As they know it. Its mesh is null if they know nothing. */
    uint32_t players;
} sand_SceneryMemory;

typedef struct sand_LightMemory {
    sand_Light light;
    uint32_t players;
} sand_LightMemory;

/* A sample of the terrain that `players` know otherwise than it is. */
typedef struct sand_TerrainMemory {
    uint32_t column, row;
    float height;
    sand_Paint paint;
    uint32_t players;
} sand_TerrainMemory;

#define SAND_SPECTATOR_BIT ((uint64_t)1 << SAND_MAX_PLAYERS)

/* A lasting mark, and who has it. */
typedef struct sand_MarkMemory {
    sand_Mark mark;
    double end;       /* When it has faded away. */
    uint64_t viewers; /* The players who are shown it, and SAND_SPECTATOR_BIT. */
    uint32_t unaware; /* Those who will be, once they see its place. */
    bool common;      /* It was there before the first sight grid. */
    bool removed;     /* Its viewers have yet to see that. */
    bool fading;      /* It is over its viewers' cap. */
} sand_MarkMemory;

/* A cell of the zones that `players` know otherwise than it is. */
typedef struct sand_ZoneMemory {
    uint32_t column, row;
    uint8_t values[SAND_ZONE_LAYERS];
    uint32_t players;
} sand_ZoneMemory;

typedef struct sand_Memories {
    const sand_Ghost *ghosts;
    const sand_SceneryMemory *scenery;
    const sand_LightMemory *lights;
    uint32_t ghost_count, scenery_count, light_count;
    const sand_TerrainMemory *terrain;
    uint32_t terrain_count;
    const sand_MarkMemory *marks; /* Oldest first. */
    const sand_ZoneMemory *zones;
    uint32_t mark_count, zone_count;
} sand_Memories;

/* The arrays belong to the renderer, and hold until this is called again or it is destroyed. */
SAND_API sand_Status sand_save_memories(sand_Renderer *renderer, sand_Memories *memories);

/* Replaces all that players remember. They then know all scenery that is not listed for them as it is. */
SAND_API sand_Status sand_restore_memories(sand_Renderer *renderer, const sand_Memories *memories);

#endif
