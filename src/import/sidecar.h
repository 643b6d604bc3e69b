// The small JSON file beside a source file, which holds its GUID and how it is cooked: see docs/packages.md.
#pragma once

#include "assets/cooked/guid.h"
#include "import/json.h"

#include "base/input.h"
#include <sandtable/import.h>

#define SIDECAR_EXTENSION ".sand"

enum { MAX_SIDECAR_BYTES = 1 << 16 };

typedef enum Heights { HEIGHTS_NEVER, HEIGHTS_ALWAYS, HEIGHTS_IF_GREY } Heights;

typedef struct Sidecar {
    json_t *json;   // Owns the strings. Null if no file has been read.
    sand_Guid guid; // None if it does not say.
    bool skip, removed, compress;

    float scale, yaw;
    sand_Vec3 offset;
    bool lods, animations;
    sand_ImpostorMode impostor;
    const char *team_material; // Empty for none.
    sand_Control controls[SAND_MAX_CONTROLS];
    sand_NodeEdit *edits; // SDL's.
    uint32_t control_count, edit_count;

    bool linear, normal_map, mips, nearest;
    sand_Wrap wrap;
    Heights heights;
} Sidecar;

Sidecar sand_default_sidecar(const sand_CookDesc *desc);

// Both change what the text says in a default sidecar. Free it even if they fail. The caller adds the path to an
// error.
sand_Status sand_parse_sidecar(Bytes text, Sidecar *sidecar);
sand_Status sand_read_sidecar(const char *path, Sidecar *sidecar);
void sand_sidecar_free(Sidecar *sidecar);

// Sets those members that are at their defaults. They then point into the sidecar.
void sand_apply_sidecar(const Sidecar *sidecar, sand_ModelDesc *desc);

// Writes its GUID, and whatever else its file said.
sand_Status sand_write_sidecar(const char *path, const Sidecar *sidecar);

// Of the options' values, however they were spelt.
uint64_t sand_sidecar_digest(const Sidecar *sidecar);
