// What a source's assets were made from, by which the next cook knows whether they still hold. It goes by content
// alone, never by a file's times, so it is the same wherever and whenever it is written.
#pragma once

#include "assets/cooked/cooked.h"

// A file that the importer read or looked for. One that is missing is empty.
typedef struct Input {
    uint64_t size, digest;
    Bytes path; // From the cooked folder on, unless `outside`.
    bool outside;
} Input;

typedef struct Recipe {
    uint64_t settings;   // A digest of the source's name and options, and of the cooker's version.
    uint64_t products;   // One of the entries that it links to.
    ARRAY(Input) inputs; // The source itself is the first.
} Recipe;

// With no path.
Input sand_survey_input(const char *path);

static inline bool inputs_equal(Input a, Input b) {
    return a.size == b.size && a.digest == b.digest;
}

// One for this content under this name.
static inline sand_Guid edition_of(const char *name, Input input) {
    const uint64_t content[] = {input.size, input.digest};
    return sand_guid_of_part(sand_guid_of(content, sizeof content), name);
}

bool sand_inputs_unchanged(const Recipe *recipe, const char *folder);

sand_Status sand_write_recipe(Memory *memory, Recipe *recipe, const sand_Guid *products, size_t count, Blob *blob);

// Its paths point into the bytes. Free its inputs even if this fails.
sand_Status sand_read_recipe(Memory *memory, const Cooked *cooked, Recipe *recipe);
