#include "import/textures/texture_file.h"

#include "assets/textures/texture_data.h"
#include "import/image.h"

#include <SDL3/SDL_stdinc.h>

_Static_assert(1 << (MAX_FILE_MIPS - 1) == SAND_MAX_TEXTURE_SIZE, "a file may have a whole chain of mips");

sand_Status sand_set_file_shape(TextureFile *file, uint32_t width, uint32_t height, uint32_t depth, uint64_t layers,
                                uint32_t mip_count) {
    VALID(width > 0 && height > 0, "its size is %ux%u", width, height);
    ENSURE(width <= SAND_MAX_TEXTURE_SIZE && height <= SAND_MAX_TEXTURE_SIZE, SAND_ERROR_LIMIT,
           "%ux%u is over the limit of %d pixels a side", width, height, SAND_MAX_TEXTURE_SIZE);
    if (format_has_floats(file->stored.format)) {
        AT_MOST(width * height, SAND_MAX_FLOAT_TEXELS, "texels of floats");
    }
    AT_MOST(SDL_min(layers, UINT32_MAX) * depth, MAX_FILE_PICTURES, "layers, faces and slices");
    file->width = width;
    file->height = height;
    file->picture_count = (uint32_t)layers * depth;
    file->given_mips = depth > 1 ? 0 : SDL_clamp(mip_count, 1, whole_mip_count(width, height)) - 1;
    return SAND_OK;
}

size_t sand_file_mip_size(const TextureFile *file, uint32_t level) {
    const uint32_t width = mip_side(file->width, level);
    const uint32_t height = mip_side(file->height, level);
    if (file->encoding == ENCODING_UASTC) {
        return sand_mip_size(SAND_TEXTURE_BC7, width, height); // Their blocks have one size.
    }
    return format_has_blocks(file->stored.format) ? sand_mip_size(file->stored.format, width, height)
                                                  : (size_t)width * height * file->stored.texels.size;
}

static sand_Status open_image(Bytes bytes, TextureFile *file) {
    Image image;
    SUPPORTED(sand_is_image(bytes), "it is not a DDS, KTX2, TGA, PNG, JPEG or WebP file");
    TRY(sand_measure_image(bytes, &image));
    file->mips[0].bytes = bytes;
    return sand_set_file_shape(file, image.width, image.height, 1, 1, 1);
}

sand_Status sand_open_texture_file(Bytes bytes, TextureFile *file) {
    *file = (TextureFile){0};
    SUPPORTED(!bytes_start_with(bytes, "\xABKTX 11"), "KTX 1 is not read, but KTX2 is");
    TRY(bytes_start_with(bytes, "DDS ")                       ? sand_open_dds(bytes, file)
        : bytes_start_with(bytes, "\xABKTX 20\xBB\r\n\x1A\n") ? sand_open_ktx2(bytes, file)
                                                              : open_image(bytes, file));
    const bool as_stored = !file->swizzle[0] && !file->premultiplied && !file->upside_down;
    file->format = as_stored ? file->stored.format : decoded_format(file->stored.format);
    if (format_has_floats(file->format)) {
        file->tagged = true;
        file->color_space = SAND_COLOR_LINEAR;
    }
    sand_TextureDesc desc = {0};
    sand_describe_texture_file(file, NULL, &desc);
    file->size = sand_texture_desc_size(&desc);
    return SAND_OK;
}

void sand_describe_texture_file(const TextureFile *file, const uint8_t *pixels, sand_TextureDesc *desc) {
    desc->width = file->width;
    desc->height = file->height;
    desc->pixels = pixels;
    desc->format = file->format;
    desc->given_mips = file->given_mips;
    desc->color_space = file->tagged ? file->color_space : desc->color_space;
}
