// All the entries that one source file gives, packed and ready to be written. Each has memory of its own, so that
// any thread may fill one.
#pragma once

#include "assets/packages/package.h"
#include "import/arena.h"
#include "import/cook/recipe.h"
#include "import/cook/sources.h"

typedef struct Item {
    OapEntry entry; // Its offsets mean nothing.
    const uint8_t *name, *links, *stored;
} Item;

// It must not move.
typedef struct Bundle {
    Memory memory;
    Arena arena;
    ARRAY(Item) items; // Once it is sealed, the last is its recipe.
    Recipe recipe;
} Bundle;

void sand_bundle_init(Bundle *bundle);
void sand_bundle_free(Bundle *bundle);

// The entry is named as the source, with `suffix` after it, and its GUID follows from those. No bytes make a
// tombstone.
sand_Status sand_bundle_add(Bundle *bundle, const SourceFile *source, const char *suffix, Bytes cooked);

// For what is known only by its content, and so is shared by all that have the same.
sand_Status sand_bundle_add_nameless(Bundle *bundle, sand_Guid guid, Bytes cooked);
bool sand_bundle_has(const Bundle *bundle, sand_Guid guid);

// Call it before the file is read, so that a change meanwhile counts as one.
sand_Status sand_bundle_add_input(Bundle *bundle, const char *folder, const char *path);
sand_Status sand_bundle_seal(Bundle *bundle, const SourceFile *source);

// Fills an empty bundle with what the package has of the source. It fails unless all of that is whole.
sand_Status sand_bundle_load(Bundle *bundle, const Package *package, const SourceFile *source);

// Whether cooking the source would give the same again.
bool sand_bundle_is_fresh(const Bundle *bundle, const SourceFile *source, const char *folder);

// In prepare.c. Imports the source into an empty bundle, and seals it.
sand_Status sand_prepare(Bundle *bundle, const SourceFile *source, const char *folder, sand_Log log);
