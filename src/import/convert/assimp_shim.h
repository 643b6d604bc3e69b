// Assimp, for C. Its own C interface keeps errors in a global, and cannot be held to one format.
#pragma once

#include <assimp/scene.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// Gives the bytes of a file, which must last until the import is over. Assimp opens nothing by itself.
typedef const uint8_t *AssimpOpen(void *user, const char *name, size_t *size);

typedef struct AssimpError {
    char text[512];
} AssimpError;

// Only the reader for `extension` sees the file, whose name is "model." and that. The scene has triangles, lines
// and points in meshes of their own, and at most four weights a vertex. Free it with aiReleaseImport().
const struct aiScene *sand_assimp_import(const char *extension, AssimpOpen *open, void *user, AssimpError *error);

#ifdef __cplusplus
}
#endif
