// The lasting marks on the ground, and who has which. Frames read them only through sight_filter.h.
#pragma once

#include "world/decal_pictures.h"
#include "world/sight_grid.h"

#include <sandtable/memories.h>

typedef ARRAY(sand_MarkMemory) MarkMemories;

typedef struct Marks {
    MarkMemories kept; // In order of addition. No viewer has two copies of one mark.
    uint32_t caps[SAND_MARK_KINDS];
    uint64_t revision; // Changes with `kept`.
    DecalPictures pictures;
    MarkMemories saved; // What sand_save_memories() hands out.
} Marks;

void sand_marks_init(Marks *marks, const Assets *assets);
void sand_marks_clear(Marks *marks);
void sand_marks_free(Marks *marks, Memory *memory);

// The public functions of like names, less the check for null arguments. `now` is the last snapshot's time.
sand_Status sand_marks_add(Marks *marks, const SightGrid *grid, double now, const sand_Mark *added, uint32_t count);
void sand_marks_remove(Marks *marks, const SightGrid *grid, uint64_t id);
sand_Status sand_marks_set_cap(Marks *marks, sand_MarkKind kind, uint32_t cap);
sand_Status sand_marks_save(Marks *marks, sand_Memories *memories);

// The first checks the memories and makes room for them, so that the second cannot fail.
sand_Status sand_marks_admit(Marks *marks, const SightGrid *grid, const sand_Memories *memories);
void sand_marks_restore(Marks *marks, const sand_Memories *memories);

// In mark_memory.c. After the first, the second cannot fail. It lets players catch up with what they see in a
// snapshot at `now`, and applies the caps. `before` is the time of the snapshot before.
sand_Status sand_marks_make_room(Marks *marks);
void sand_marks_observe(Marks *marks, const SightGrid *grid, double before, double now);

static inline uint64_t sand_viewer_bit(int32_t viewer) {
    return viewer >= 0 ? (uint64_t)1 << viewer : SAND_SPECTATOR_BIT;
}
