// Comparing GUIDs, and making them from content.
#pragma once

#include <sandtable/guid.h>
#include <string.h>

static inline bool guid_equal(sand_Guid a, sand_Guid b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

static inline bool guid_is_none(sand_Guid guid) {
    return guid_equal(guid, (sand_Guid){0});
}

// For sorting and searching structs that start with a GUID.
int sand_compare_guids(const void *first, const void *second);

// A hash in the form of a version 8 UUID. It tells honest content apart, and is no defence against forgery.
sand_Guid sand_guid_of(const void *data, size_t size);

// Of something that is made from `whole`, and is told from the rest by `suffix`, as in "#0".
sand_Guid sand_guid_of_part(sand_Guid whole, const char *suffix);
