#include "world/decal_pictures.h"

#include "assets/ownership.h"
#include "assets/textures/texture_data.h"
#include "base/color.h"
#include "base/error.h"
#include "shading/decal_records.h"

#include <SDL3/SDL_stdinc.h>
#include <sandtable/marks.h>

_Static_assert(PICTURE_MIPS >= MAX_MIPS, "a picture must describe all of a texture's mips");

enum { HEADER_TEXELS = 4 * PICTURE_MIPS };

static size_t picture_size(const Texture *texture) {
    return HEADER_TEXELS + texture->size / sizeof(uint32_t);
}

static void copy_texels(uint32_t *texels, const Texture *texture) {
    uint32_t roots[256];
    for (int byte = 0; byte < 256; byte++) {
        const float value = (float)byte / 255.0f;
        roots[byte] = unit_to_root_byte(texture->color_space == SAND_COLOR_SRGB ? srgb_to_linear(value) : value);
    }
    for (size_t i = 0; i < texture->size / sizeof *texels; i++) {
        const uint8_t *pixel = &texture->pixels[4 * i];
        texels[i] = roots[pixel[0]] | roots[pixel[1]] << 8 | roots[pixel[2]] << 16 | (uint32_t)pixel[3] << 24;
    }
}

static void append_picture(DecalPictures *pictures, DecalPicture *picture) {
    const Texture *texture = &pictures->assets->textures.items[picture->texture.index];
    picture->first = pictures->used;
    uint32_t *texels = &pictures->texels.items[picture->first];
    for (size_t level = 0; level < PICTURE_MIPS; level++) {
        const Mip *mip = &texture->mips[SDL_min(level, texture->mip_count - 1)];
        const uint32_t first = picture->first + HEADER_TEXELS + (uint32_t)(mip->offset / sizeof *texels);
        memcpy(&texels[4 * level], (uint32_t[4]){first, mip->width, mip->height, 0}, 4 * sizeof *texels);
    }
    copy_texels(texels + HEADER_TEXELS, texture);
    pictures->used += (uint32_t)picture_size(texture);
}

static size_t live_size(const DecalPictures *pictures) {
    size_t size = 0;
    for (size_t i = 0; i < pictures->list.count; i++) {
        if (sand_find_picture(pictures, pictures->list.items[i].texture)) {
            size += picture_size(&pictures->assets->textures.items[i]);
        }
    }
    return size;
}

static void close_gaps(DecalPictures *pictures) {
    pictures->used = 0;
    for (size_t i = 0; i < pictures->list.count; i++) {
        if (sand_find_picture(pictures, pictures->list.items[i].texture)) {
            append_picture(pictures, &pictures->list.items[i]);
        }
    }
}

sand_Status sand_pictures_add(DecalPictures *pictures, sand_Texture texture) {
    const Assets *assets = pictures->assets;
    TRY(CHECK_HANDLE(&assets->texture_handles, "texture", texture));
    if (sand_find_picture(pictures, texture)) {
        return SAND_OK;
    }
    const size_t live = live_size(pictures);
    const size_t size = live + picture_size(&assets->textures.items[texture.index]);
    if (size > SAND_MAX_DECAL_TEXELS) {
        return FAIL(SAND_ERROR_LIMIT, "with its texture, decals would have %zu texels, but may not have above %u",
                    size, SAND_MAX_DECAL_TEXELS);
    }
    TRY(sand_texture_unpack(&assets->textures.items[texture.index], assets->memory));
    // Filtering reads one texel past the last.
    const size_t rows = size / PICTURE_SHEET_WIDTH + 1;
    TRY(ARRAY_RESIZE_ZEROED(assets->memory, &pictures->list, assets->textures.count));
    TRY(ARRAY_RESIZE_ZEROED(assets->memory, &pictures->texels, rows * PICTURE_SHEET_WIDTH));
    if (live != pictures->used) {
        close_gaps(pictures);
    }
    pictures->list.items[texture.index].texture = texture;
    append_picture(pictures, &pictures->list.items[texture.index]);
    pictures->serial++;
    return SAND_OK;
}

void sand_pictures_clear(DecalPictures *pictures) {
    pictures->list.count = 0;
    pictures->texels.count = 0;
    pictures->used = 0;
}
