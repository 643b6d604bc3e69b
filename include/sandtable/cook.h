/* Cooking a folder of models, textures and skies into what loader.h loads, with the sandtable_import library. See
 * docs/packages.md. */
#ifndef SANDTABLE_COOK_H
#define SANDTABLE_COOK_H

#include "packages.h"

#define SAND_MAX_COOKED_FILES (1u << 18) /* Of any kind, in the folder and all below it. */
#define SAND_MAX_FOLDER_DEPTH 32

typedef struct sand_CookDesc {
    const char *folder; /* In UTF-8. Names that start with a dot are passed over. */
    const char *output; /* A package if it ends in .oap, and otherwise a cache folder, which is made if need be. */

    /* For a package's manifest. Defaults: "assets", "1" and none. */
    const char *name, *version;
    const char *const *required; /* The names of packages that must lie below it. */
    uint32_t required_count;

    /* For files whose sidecars do not say. */
    const char *team_material; /* As in sand_ModelDesc. Default: "Team". */
    bool compress;             /* Colour to BC7 and normal maps to BC5, which loses a little. Default: false. */

    /* Gives each file that has no sidecar one, unless its folder is read-only. Default: true. */
    bool write_sidecars;
    uint32_t threads; /* From 1 to SAND_MAX_THREADS, the caller's included. Default: one per core. */

    /* Any of those threads may call these three, one at a time. Defaults: SDL's log, and null. */
    sand_Log log;
    void (*on_progress)(void *user, uint32_t done, uint32_t total); /* Of the files that need cooking. */
    void (*on_file)(void *user, const char *path); /* Each file and folder to watch, before it is read. */
    void *user;
} sand_CookDesc;

typedef struct sand_CookReport {
    uint32_t files;  /* That the output has assets of. */
    uint32_t cooked; /* Of those. The rest had not changed. */
    bool changed;    /* Whether the output is not as it was. */
} sand_CookReport;

SAND_API sand_CookDesc sand_default_cook(const char *folder, const char *output);

/* Brings the output up to date. The same files and options give the same bytes. If it fails or is killed, a package
 * stays as it was; a cache keeps each file that did cook, and the last good form of the others. It needs no
 * renderer, and any thread may call it, even while a loader reads the output. `report` may be null. */
SAND_API sand_Status sand_cook(const sand_CookDesc *desc, sand_CookReport *report);

#endif
