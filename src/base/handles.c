#include "base/handles.h"

#include "base/error.h"

sand_Status sand_handles_acquire(Handles *handles, Memory *memory, uint32_t *index, uint32_t *generation) {
    if (handles->first_free == 0) {
        TRY(ARRAY_PUSH(memory, &handles->slots, (HandleSlot){0}));
        handles->first_free = (uint32_t)handles->slots.count;
    }
    *index = handles->first_free - 1;
    HandleSlot *slot = &handles->slots.items[*index];
    handles->first_free = slot->next_free;
    *generation = ++slot->generation;
    return SAND_OK;
}

void sand_handles_retire(Handles *handles, uint32_t index) {
    handles->slots.items[index].generation++;
}

void sand_handles_recycle(Handles *handles, uint32_t index) {
    handles->slots.items[index].next_free = handles->first_free;
    handles->first_free = index + 1;
}

void sand_handles_sort_free(Handles *handles) {
    while (handles->first_free != 0) {
        HandleSlot *slot = &handles->slots.items[handles->first_free - 1];
        handles->first_free = slot->next_free;
        slot->next_free = UINT32_MAX;
    }
    for (uint32_t i = (uint32_t)handles->slots.count; i-- > 0;) {
        if (handles->slots.items[i].next_free == UINT32_MAX) {
            sand_handles_recycle(handles, i);
        }
    }
}

void sand_handles_free(Handles *handles, Memory *memory) {
    ARRAY_FREE(memory, &handles->slots);
    handles->first_free = 0;
}
