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

sand_Status sand_write_texture(const Assets *assets, const Texture *texture, const sand_Guid *origin, Blob *blob) {
    sand_TextureDesc desc = sand_texture_describe(texture);
    Coder coder = sand_start_writing(assets->memory, COOKED_TEXTURE, origin, origin ? ORIGIN_LINKS : 0, blob);
    code_texture(&coder, &desc);
    return coder.status;
}

sand_Status sand_write_stamp(const Assets *assets, sand_Guid edition, Blob *blob) {
    return sand_start_writing(assets->memory, COOKED_STAMP, &edition, 1, blob).status;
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

sand_Status sand_read_repainted_texture(Assets *assets, const Cooked *use, const Cooked *edition,
                                        sand_Texture *texture) {
    sand_TextureDesc desc;
    sand_TextureDesc picture;
    TRY(sand_describe_cooked_texture(use, &desc));
    TRY(sand_describe_cooked_texture(edition, &picture));
    desc.width = picture.width;
    desc.height = picture.height;
    desc.format = picture.format;
    desc.pixels = picture.pixels;
    // Mips were averaged in its own colour space. Blocks keep theirs, as new ones would have to be decoded.
    const bool mips_hold = desc.color_space == picture.color_space || format_has_blocks(picture.format);
    desc.given_mips = desc.mips && mips_hold ? picture.given_mips : 0;
    return sand_assets_create_texture(assets, &desc, texture);
}
