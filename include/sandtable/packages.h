/* Where cooked assets come from: a host's own callbacks, or stacked packages. loader.h makes assets of them, and
 * cook.h makes packages. See docs/packages.md. */
#ifndef SANDTABLE_PACKAGES_H
#define SANDTABLE_PACKAGES_H

#include "guid.h"

#define SAND_MAX_PACKAGE_ENTRIES (1u << 18)
#define SAND_MAX_ASSET_BYTES 0x7fffffffu /* Of one entry, packed or not. */

/* After a model's name, this names its mesh without the clips, which is quicker to draw where none is played. */
#define SAND_STILL_SUFFIX "#still"
/* A model that was cooked with another team material than "Team" is also named with this and that material. */
#define SAND_TEAM_SUFFIX "#team="

/* One thread at a time calls these: a loader's own. A failing one sets its message with SDL_SetError(). */
typedef struct sand_ByteSource {
    /* Gives an asset's cooked bytes in a block from SDL_malloc(), which the caller frees. */
    sand_Status (*read)(void *user, sand_Guid guid, void **data, size_t *size);
    /* Returns false if no asset has that name. Null leaves only GUIDs to load by. */
    bool (*find)(void *user, const char *name, sand_Guid *guid);
    /* Looks for changes, and returns whether there are any since the last call. Null if nothing ever changes. */
    bool (*refresh)(void *user);
    /* A number that changes with an asset's bytes. With null, any change loads every asset again. */
    uint64_t (*version)(void *user, sand_Guid guid);
    void *user;
} sand_ByteSource;

/* Stacks packages, lowest first: an asset in a later one replaces or hides the same in an earlier one. A path is an
 * .oap file, or a folder of them in the order of their names, such as the cooker's cache. Only their indices are
 * read now, and no file stays open. Any thread may call it. */
SAND_API sand_Status sand_open_packages(const char *const *paths, uint32_t count, sand_ByteSource *source);

/* For a source from sand_open_packages() that no loader uses any more, or a zeroed one. */
SAND_API void sand_close_packages(sand_ByteSource *source);

typedef struct sand_PackageEntry {
    sand_Guid guid;
    const char *name; /* Empty if it has none. */
    /* "mesh", "material", "texture", "environment map", "height map" or the cooker's "recipe" or "stamp"; else
     * "tombstone", "encrypted", or "foreign" for what this version of Sandtable did not cook. */
    const char *kind;
    uint64_t stored_size, size; /* In bytes: in the file, and unpacked. */
} sand_PackageEntry;

typedef struct sand_PackageInfo {
    const char *name, *version, *generator; /* From its manifest; empty if that does not say. */
    const char *const *required;            /* The names of packages that must lie below it. */
    uint32_t required_count;
    const sand_PackageEntry *entries; /* In the order of their GUIDs. */
    uint32_t entry_count;
} sand_PackageInfo;

/* Unpacks every entry to check it, and then calls `receive` once. The description lasts until that returns, and its
 * strings are as the file has them, control characters and all. Any thread may call it. */
SAND_API sand_Status sand_inspect_package(const char *path,
                                          void (*receive)(void *user, const sand_PackageInfo *info), void *user);

#endif
