// Assets in a recording. They are stored as they are drawn, so that playing needs no importer and generates
// nothing.
#pragma once

#include "assets/cooked/cooked.h"
#include "recording/recorder.h"

// Stores the asset in a slot, after those that it uses, unless that has been done. Its handle may have been
// destroyed, as long as something still uses it.
void sand_record_asset(Recorder *recorder, FieldKind kind, uint32_t index);

// The same, even if it has been stored. A handle that is made a second time takes the new content.
void sand_record_content(Recorder *recorder, FieldKind kind, uint32_t index);

_Static_assert((int)FIELD_TEXTURE == COOKED_TEXTURE && (int)FIELD_MATERIAL == COOKED_MATERIAL &&
                   (int)FIELD_MESH == COOKED_MESH && (int)FIELD_ENVIRONMENT_MAP == COOKED_ENVIRONMENT_MAP,
               "either kind of an asset can stand for the other");

// Of any kind of handle.
void sand_record_destruction(Recorder *recorder, FieldKind kind, Handle handle);

// A link is the game's index of the asset, and then a 1, so that it is never zero.
static inline sand_Guid sand_link_to(uint32_t index) {
    sand_Guid link = {.bytes[sizeof index] = 1};
    memcpy(link.bytes, &index, sizeof index);
    return link;
}

static inline uint32_t sand_linked_index(const sand_Guid *link) {
    return read_little_u32(link->bytes);
}
