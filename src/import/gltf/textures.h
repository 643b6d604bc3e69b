// The model's textures: one for each way that an image is used, with each image decoded once.
#pragma once

#include "import/gltf/document.h"

enum {
    GL_NEAREST = 9728,
    GL_LINEAR = 9729,
    GL_REPEAT = 10497,
    GL_CLAMP_TO_EDGE = 33071,
    GL_MIRRORED_REPEAT = 33648
};

typedef struct Textures {
    Document *document;
    Model *model;
    struct SourceImage *images; // By the file's index.
} Textures;

sand_Status sand_gltf_start_textures(Document *document, Model *model, Textures *textures);

// Finds or adds the model's texture for the file's texture `index`. It has no pixels until they are decoded. The
// result is NO_TEXTURE if only a skipped extension gives it an image.
sand_Status sand_gltf_texture(Textures *textures, uint32_t index, sand_ColorSpace color_space, uint32_t *result);

// Reads the images in use, and decodes them in parallel.
sand_Status sand_gltf_decode_textures(Textures *textures);
