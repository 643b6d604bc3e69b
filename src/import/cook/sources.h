// The files of a folder that can be cooked, and their GUIDs.
#pragma once

#include "import/sidecar.h"

#include "base/memory.h"

// A sidecar with no file is a removal if it says so, and otherwise an orphan.
typedef enum SourceKind { SOURCE_MODEL, SOURCE_TEXTURE, SOURCE_SKY, SOURCE_REMOVAL, SOURCE_ORPHAN } SourceKind;

typedef struct SourceFile {
    SourceKind kind;
    char *path;       // SDL's.
    const char *name; // The path's end, from the cooked folder on.
    Sidecar sidecar;
} SourceFile;

typedef ARRAY(SourceFile) SourceFiles;

typedef struct Inventory {
    const sand_CookDesc *desc;
    Memory *memory;
    SourceFiles sources, orphans; // In an order that goes by their names alone.
    uint32_t files_seen;
} Inventory;

// Fills a zeroed inventory that has its first two members. Free it even if this fails.
sand_Status sand_take_inventory(Inventory *inventory);
void sand_inventory_free(Inventory *inventory);

// In identity.c. Gives every source a GUID of its own, and a sidecar where it may. The last cook's output tells
// which files have been renamed without theirs.
struct Output;
sand_Status sand_identify_sources(Inventory *inventory, const struct Output *output);
