// Loading a model, for the cook.
#pragma once

#include <sandtable/import.h>

// Told of each texture that a load makes, with the sand_digest_file() of the image file that it came from.
typedef struct TextureWitness {
    sand_Status (*tell)(void *user, sand_Texture texture, uint64_t file_digest); // May be null.
    void *user;
} TextureWitness;

// As sand_load_model(), but it reads no sidecar. The caller adds the path to an error.
sand_Status sand_import_model(sand_Renderer *renderer, const sand_ModelDesc *desc, TextureWitness witness,
                              sand_Mesh *mesh);
