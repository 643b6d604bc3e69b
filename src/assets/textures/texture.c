#include "assets/ownership.h"
#include "assets/textures/texture_data.h"
#include "base/error.h"

sand_TextureDesc sand_default_texture(void) {
    return (sand_TextureDesc){.mips = true};
}

static sand_Status check_texture(const sand_TextureDesc *desc) {
    REQUIRE(desc->width > 0 && desc->height > 0, "its size is %ux%u", desc->width, desc->height);
    if (desc->width > SAND_MAX_TEXTURE_SIZE || desc->height > SAND_MAX_TEXTURE_SIZE) {
        return FAIL(SAND_ERROR_LIMIT, "its size is %ux%u, and the limit is %d a side", desc->width, desc->height,
                    SAND_MAX_TEXTURE_SIZE);
    }
    REQUIRE((unsigned)desc->format < SAND_TEXTURE_FORMAT_COUNT, "format %d is unknown", (int)desc->format);
    if (format_has_floats(desc->format) && desc->width * desc->height > SAND_MAX_FLOAT_TEXELS) {
        return FAIL(SAND_ERROR_LIMIT, "its size is %ux%u, and the limit is %u texels of floats", desc->width,
                    desc->height, SAND_MAX_FLOAT_TEXELS);
    }
    REQUIRE(desc->given_mips < whole_mip_count(desc->width, desc->height), "given_mips %u is too many for %ux%u",
            desc->given_mips, desc->width, desc->height);
    REQUIRE(desc->pixels, "pixels is null");
    REQUIRE((unsigned)desc->color_space <= SAND_COLOR_LINEAR, "color_space %d is unknown", (int)desc->color_space);
    REQUIRE((unsigned)desc->wrap_u <= SAND_WRAP_MIRROR, "wrap_u %d is unknown", (int)desc->wrap_u);
    REQUIRE((unsigned)desc->wrap_v <= SAND_WRAP_MIRROR, "wrap_v %d is unknown", (int)desc->wrap_v);
    REQUIRE((unsigned)desc->magnify <= SAND_FILTER_NEAREST, "magnify %d is unknown", (int)desc->magnify);
    return SAND_OK;
}

// The texture's data becomes the assets', or after a failure is freed.
static sand_Status adopt(Assets *assets, Texture texture, sand_Texture *handle) {
    if (ARRAY_RESERVE(assets->memory, &assets->textures, assets->textures.count + 1) ||
        sand_handles_acquire(&assets->texture_handles, assets->memory, &handle->index, &handle->generation)) {
        sand_texture_free_data(&texture, assets->memory);
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    texture.references = 1;
    texture.serial = ++assets->revision;
    assets->textures.count = assets->texture_handles.slots.count;
    assets->textures.items[handle->index] = texture;
    return SAND_OK;
}

sand_Status sand_texture_admit(Assets *assets, Texture texture, sand_Texture *handle) {
    texture.pixels = sand_allocate(assets->memory, texture.size);
    return texture.pixels ? adopt(assets, texture, handle) : SAND_ERROR_OUT_OF_MEMORY;
}

static sand_Status create_texture(Assets *assets, const sand_TextureDesc *desc, sand_Texture *handle) {
    TRY(check_texture(desc));
    Texture texture = {.wrap_u = desc->wrap_u, .wrap_v = desc->wrap_v, .magnify = desc->magnify};
    TRY(sand_texture_store(&texture, assets->memory, desc));
    return adopt(assets, texture, handle);
}

sand_Status sand_assets_create_texture(Assets *assets, const sand_TextureDesc *desc, sand_Texture *texture) {
    return sand_blame_asset(create_texture(assets, desc, texture), "texture", desc->name);
}

void sand_texture_release(Assets *assets, uint32_t index) {
    Texture *texture = &assets->textures.items[index];
    if (--texture->references == 0) {
        sand_texture_free_data(texture, assets->memory);
        *texture = (Texture){0};
        sand_handles_recycle(&assets->texture_handles, index);
        assets->revision++;
    }
}

sand_Status sand_assets_destroy_texture(Assets *assets, sand_Texture texture) {
    TRY(CHECK_HANDLE(&assets->texture_handles, "texture", texture));
    sand_handles_retire(&assets->texture_handles, texture.index);
    sand_texture_release(assets, texture.index);
    return SAND_OK;
}
