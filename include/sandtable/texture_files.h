/* Reading DDS, KTX2, PNG, JPEG and WebP files, with the sandtable_import library. Paths are UTF-8, and a file's
 * content tells its kind. Of a cube, an array, a volume or an animation, the first picture is read. */
#ifndef SANDTABLE_TEXTURE_FILES_H
#define SANDTABLE_TEXTURE_FILES_H

#include "assets.h"

/* Passes a file to sand_create_texture(). The file gives the size, the format and any mips, and the colour space
 * if it is tagged with one. `use` gives the rest. */
SAND_API sand_Status sand_load_texture(sand_Renderer *renderer, const char *path, const sand_TextureDesc *use,
                                       sand_Texture *texture);

/* A texture as its file holds it. */
typedef struct sand_TextureInfo {
    uint32_t width, height;
    uint32_t given_mips; /* Beside the full size. */
    sand_TextureFormat format;
    sand_ColorSpace color_space;
    size_t size; /* Bytes of the full size and the given mips, in that format. */
} sand_TextureInfo;

/* Decodes a file, to know that it is sound, and keeps nothing. Untagged, it counts as sRGB. Any thread may call it.
 */
SAND_API sand_Status sand_inspect_texture(const char *path, sand_TextureInfo *info);

/* Saves a file's full size as 8-bit RGBA, as sand_save_image() does. Values keep their colour space, and floats are
 * clamped to 0 to 1. Any thread may call it. */
SAND_API sand_Status sand_convert_texture(const char *from, const char *to);

#endif
