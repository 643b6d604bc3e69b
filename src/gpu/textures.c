#include "gpu/textures.h"

#include "assets/textures/texture_data.h"

static SDL_GPUTextureFormat device_format(sand_TextureFormat format, sand_ColorSpace space) {
    static const struct {
        SDL_GPUTextureFormat linear, srgb;
    } formats[SAND_TEXTURE_FORMAT_COUNT] = {
        [SAND_TEXTURE_RGBA8] = {SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB},
        [SAND_TEXTURE_RGBA16F] = {.linear = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT},
        [SAND_TEXTURE_BC1] = {SDL_GPU_TEXTUREFORMAT_BC1_RGBA_UNORM, SDL_GPU_TEXTUREFORMAT_BC1_RGBA_UNORM_SRGB},
        [SAND_TEXTURE_BC2] = {SDL_GPU_TEXTUREFORMAT_BC2_RGBA_UNORM, SDL_GPU_TEXTUREFORMAT_BC2_RGBA_UNORM_SRGB},
        [SAND_TEXTURE_BC3] = {SDL_GPU_TEXTUREFORMAT_BC3_RGBA_UNORM, SDL_GPU_TEXTUREFORMAT_BC3_RGBA_UNORM_SRGB},
        [SAND_TEXTURE_BC4] = {.linear = SDL_GPU_TEXTUREFORMAT_BC4_R_UNORM},
        [SAND_TEXTURE_BC5] = {.linear = SDL_GPU_TEXTUREFORMAT_BC5_RG_UNORM},
        [SAND_TEXTURE_BC6H] = {.linear = SDL_GPU_TEXTUREFORMAT_BC6H_RGB_UFLOAT},
        [SAND_TEXTURE_BC7] = {SDL_GPU_TEXTUREFORMAT_BC7_RGBA_UNORM, SDL_GPU_TEXTUREFORMAT_BC7_RGBA_UNORM_SRGB},
    };
    return space == SAND_COLOR_SRGB ? formats[format].srgb : formats[format].linear;
}

// Direct3D 12 refuses a size that is not whole blocks. Decoding those everywhere keeps all devices on one path.
static bool takes_blocks(const Device *device, const Texture *texture) {
    return texture->mips[0].width % BLOCK_SIDE == 0 && texture->mips[0].height % BLOCK_SIDE == 0 &&
           SDL_GPUTextureSupportsFormat(device->handle, device_format(texture->format, texture->color_space),
                                        SDL_GPU_TEXTURETYPE_2D, SDL_GPU_TEXTUREUSAGE_SAMPLER);
}

static sand_Status upload(Staging *staging, Memory *memory, const Texture *texture, Image *image,
                          MipScratch *scratch) {
    const bool decode = format_has_blocks(texture->format) && !takes_blocks(staging->device, texture);
    const ImageKind kind = {
        .format = device_format(decode ? decoded_format(texture->format) : texture->format, texture->color_space),
        .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER,
        .mip_count = texture->mip_count,
    };
    TRY(sand_image_reserve(staging->device, image, kind, texture->mips[0].width, texture->mips[0].height));
    for (uint32_t level = 0; level < texture->mip_count; level++) {
        MipView mip = sand_texture_mip(texture, level);
        if (decode) {
            TRY(sand_texture_decoded_mip(texture, level, memory, scratch, &mip));
        }
        TRY(sand_upload_mip(staging, image, level, mip));
    }
    return SAND_OK;
}

sand_Status sand_upload_texture(Staging *staging, Memory *memory, const Texture *texture, Image *image) {
    MipScratch scratch = {0};
    const sand_Status status = upload(staging, memory, texture, image, &scratch);
    ARRAY_FREE(memory, &scratch);
    return status;
}
