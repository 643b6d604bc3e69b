// From a texture file to a renderer's texture, or to a picture.
#include "import/files.h"
#include "import/textures/texture_file.h"

#include <SDL3/SDL_stdinc.h>
#include <sandtable/platform.h>
#include <sandtable/texture_files.h>

sand_Status sand_preview_texture(const char *path, uint64_t offset, TextureFile *file) {
    *file = (TextureFile){0};
    uint8_t *start = sand_file_size(path) >= LARGE_FILE_BYTES ? SDL_malloc(PREVIEW_BYTES) : NULL;
    const sand_Status status =
        start ? sand_open_texture_file(sand_read_part(path, offset, start, PREVIEW_BYTES), file) : SAND_OK;
    SDL_free(start);
    return status == SAND_ERROR_LIMIT ? status : SAND_OK;
}

static sand_Status read_texture(Arena *arena, const char *path, TextureFile *file, sand_TextureDesc *desc) {
    Bytes bytes;
    uint8_t *pixels;
    TRY(sand_preview_texture(path, 0, file));
    TRY(sand_read_file(&(Importer){.memory = arena->memory}, arena, path, &bytes));
    TRY(sand_open_texture_file(bytes, file));
    TRY(ARENA_NEW(arena, pixels, file->size));
    sand_describe_texture_file(file, pixels, desc);
    return sand_decode_texture_file(file, pixels);
}

static sand_Status load(sand_Renderer *renderer, Arena *arena, const char *path, sand_TextureDesc desc,
                        sand_Texture *texture) {
    TextureFile file;
    TRY(read_texture(arena, path, &file, &desc));
    return sand_create_texture(renderer, &desc, texture);
}

sand_Status sand_load_texture(sand_Renderer *renderer, const char *path, const sand_TextureDesc *use,
                              sand_Texture *texture) {
    REQUIRE(renderer && path && use && texture, "sand_load_texture: an argument is null");
    Memory memory = {.allocator = sand_renderer_info(renderer).allocator};
    Arena arena = {.memory = &memory};
    const sand_Status status = load(renderer, &arena, path, *use, texture);
    sand_arena_free(&arena);
    TRY_IN(status, "%s", path);
    return SAND_OK;
}

sand_Status sand_inspect_texture(const char *path, sand_TextureInfo *info) {
    REQUIRE(path && info, "sand_inspect_texture: an argument is null");
    Memory memory = {.allocator = sand_sdl_allocator()};
    Arena arena = {.memory = &memory};
    TextureFile file;
    sand_TextureDesc desc = sand_default_texture();
    const sand_Status status = read_texture(&arena, path, &file, &desc);
    sand_arena_free(&arena);
    TRY_IN(status, "%s", path);
    *info = texture_file_info(&file, desc.color_space);
    return SAND_OK;
}

static sand_Status read_picture(Arena *arena, const char *path, sand_Pixels *picture) {
    TextureFile file;
    sand_TextureDesc desc = sand_default_texture();
    TRY(read_texture(arena, path, &file, &desc));
    const size_t size = sand_mip_size(SAND_TEXTURE_RGBA8, desc.width, desc.height);
    uint8_t *texels;
    TRY(ARENA_NEW(arena, texels, size));
    sand_decode_mip((MipView){desc.format, desc.width, desc.height, desc.pixels}, SAND_TEXTURE_RGBA8, texels);
    for (size_t i = 0; i < size && file.red_alone; i += 4) {
        texels[i + 1] = texels[i + 2] = 0;
    }
    *picture = sand_default_pixels(texels, desc.width, desc.height);
    return SAND_OK;
}

static sand_Status convert(Arena *arena, const char *from, const char *to) {
    sand_Pixels picture;
    TRY_IN(read_picture(arena, from, &picture), "%s", from);
    return sand_save_image(to, &picture);
}

sand_Status sand_convert_texture(const char *from, const char *to) {
    REQUIRE(from && to, "sand_convert_texture: an argument is null");
    Memory memory = {.allocator = sand_sdl_allocator()};
    Arena arena = {.memory = &memory};
    const sand_Status status = convert(&arena, from, to);
    sand_arena_free(&arena);
    return status;
}
