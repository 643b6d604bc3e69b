// The decals' textures, copied into one run of texels. A terrain may take all of a GPU page's samplers, and this
// way each lane can also read a picture of its own. shading/decal_records.h has the layout.
#pragma once

#include "assets/assets.h"

typedef struct DecalPicture {
    sand_Texture texture;
    uint32_t first; // In DecalPictures.texels.
} DecalPicture;

typedef struct DecalPictures {
    const Assets *assets;
    ARRAY(DecalPicture) list; // By the textures' indices. Zeroed where there is none.
    ARRAY(uint32_t) texels;   // Whole rows of PICTURE_SHEET_WIDTH.
    uint32_t used;
    uint64_t serial; // Changes with the texels.
} DecalPictures;

// Does nothing if it has the texture already.
sand_Status sand_pictures_add(DecalPictures *pictures, sand_Texture texture);
void sand_pictures_clear(DecalPictures *pictures);

// Null if the texture has not been added, or has been destroyed since.
static inline const DecalPicture *sand_find_picture(const DecalPictures *pictures, sand_Texture texture) {
    const bool found = texture.index < pictures->list.count &&
                       pictures->list.items[texture.index].texture.generation == texture.generation &&
                       HANDLE_LIVE(&pictures->assets->texture_handles, texture);
    return found ? &pictures->list.items[texture.index] : NULL;
}
