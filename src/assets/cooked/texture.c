// A texture is stored as it is kept, so that making it from its description only copies.
#include "assets/cooked/layouts.h"
#include "assets/textures/texture_data.h"

static void code_texture(Coder *coder, sand_TextureDesc *desc) {
    CODE_NUMBER(coder, desc->width, 1, SAND_MAX_TEXTURE_SIZE, "its width");
    CODE_NUMBER(coder, desc->height, 1, SAND_MAX_TEXTURE_SIZE, "its height");
    CODE_NUMBER(coder, desc->given_mips, 0, whole_mip_count(desc->width, desc->height) - 1, "its count of mips");
    CODE_NUMBER(coder, desc->format, 0, SAND_TEXTURE_FORMAT_COUNT - 1, "its format");
    CODE_NUMBER(coder, desc->color_space, 0, SAND_COLOR_LINEAR, "its colour space");
    CODE_NUMBER(coder, desc->wrap_u, 0, SAND_WRAP_MIRROR, "wrap_u");
    CODE_NUMBER(coder, desc->wrap_v, 0, SAND_WRAP_MIRROR, "wrap_v");
    CODE_NUMBER(coder, desc->magnify, 0, SAND_FILTER_NEAREST, "its filter");
    sand_code_span(coder, &desc->pixels, sand_texture_desc_size(desc));
}

sand_Status sand_write_texture(const Assets *assets, const Texture *texture, Blob *blob) {
    sand_TextureDesc desc = sand_texture_describe(texture);
    Coder coder = sand_start_writing(assets->memory, COOKED_TEXTURE, NULL, 0, blob);
    code_texture(&coder, &desc);
    return coder.status;
}

sand_Status sand_describe_cooked_texture(const Cooked *cooked, sand_TextureDesc *desc) {
    *desc = (sand_TextureDesc){0};
    Coder coder = sand_start_reading(NULL, COOKED_TEXTURE, cooked);
    code_texture(&coder, desc);
    desc->mips = desc->given_mips > 0;
    return sand_coder_finish(&coder);
}

sand_Status sand_read_texture(Assets *assets, const Cooked *cooked, sand_Texture *texture) {
    sand_TextureDesc desc;
    TRY(sand_describe_cooked_texture(cooked, &desc));
    return sand_assets_create_texture(assets, &desc, texture);
}
