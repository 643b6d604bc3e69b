#include "import/gltf/textures.h"

#include "base/digest.h"
#include "base/jobs.h"
#include "import/files.h"
#include "import/textures/texture_file.h"
#include "import/uri.h"

#include <SDL3/SDL_stdinc.h>

typedef struct ImageUse {
    uint32_t texture; // Into Model.textures.
    struct ImageUse *next;
} ImageUse;

typedef struct SourceImage {
    const json_t *json;
    ImageUse *uses; // Null if it is unused. At most one for each sampler state and colour space.
    const char *uri;
    Bytes file;
    TextureFile texture;
    uint8_t *pixels;
    // The outcome of decoding, since a worker's error message stays on its own thread.
    sand_Status status;
    char message[256];
} SourceImage;

sand_Status sand_gltf_start_textures(Document *document, Model *model, Textures *textures) {
    *textures = (Textures){.document = document, .model = model};
    return ARENA_NEW_ZEROED(&document->arena, textures->images, gltf_count(document, LIST_IMAGES));
}

static sand_Status read_wrap(const json_t *sampler, const char *key, sand_Wrap *wrap) {
    uint32_t mode = GL_REPEAT;
    TRY(sand_field_whole(sampler, key, &mode));
    switch (mode) {
    case GL_REPEAT:
        *wrap = SAND_WRAP_REPEAT;
        return SAND_OK;
    case GL_CLAMP_TO_EDGE:
        *wrap = SAND_WRAP_CLAMP;
        return SAND_OK;
    case GL_MIRRORED_REPEAT:
        *wrap = SAND_WRAP_MIRROR;
        return SAND_OK;
    default:
        return FAIL(SAND_ERROR_BAD_DATA, "%s %u is unknown", key, mode);
    }
}

static sand_Status read_sampler(const json_t *sampler, sand_TextureDesc *desc) {
    uint32_t magnify = ABSENT;
    uint32_t minify = ABSENT;
    TRY(sand_field_whole(sampler, "magFilter", &magnify));
    TRY(sand_field_whole(sampler, "minFilter", &minify));
    desc->magnify = magnify == GL_NEAREST ? SAND_FILTER_NEAREST : SAND_FILTER_LINEAR;
    desc->mips = minify != GL_NEAREST && minify != GL_LINEAR;
    TRY(read_wrap(sampler, "wrapS", &desc->wrap_u));
    return read_wrap(sampler, "wrapT", &desc->wrap_v);
}

static bool same_use(const sand_TextureDesc *a, const sand_TextureDesc *b) {
    return a->color_space == b->color_space && a->wrap_u == b->wrap_u && a->wrap_v == b->wrap_v &&
           a->magnify == b->magnify && a->mips == b->mips;
}

static sand_Status use_image(Textures *textures, SourceImage *source, const sand_TextureDesc *desc,
                             uint32_t *result) {
    Model *model = textures->model;
    for (const ImageUse *use = source->uses; use; use = use->next) {
        if (same_use(&model->textures.items[use->texture], desc)) {
            *result = use->texture;
            return SAND_OK;
        }
    }
    ImageUse *use;
    TRY(ARENA_NEW(&textures->document->arena, use, 1));
    *result = (uint32_t)model->textures.count;
    *use = (ImageUse){.texture = *result, .next = source->uses};
    source->uses = use;
    return ARRAY_PUSH(model->arena.memory, &model->textures, *desc);
}

// An extension's image is the better one. The texture's own is there for readers that lack the extension.
static sand_Status choose_image(const json_t *texture, uint32_t *image) {
    static const char *const extensions[] = {"EXT_texture_webp", "KHR_texture_basisu", "MSFT_texture_dds"};
    TRY(sand_field_whole(texture, "source", image));
    for (size_t i = 0; i < SDL_arraysize(extensions); i++) {
        const json_t *extension = NULL;
        TRY(sand_gltf_extension(texture, extensions[i], &extension));
        TRY_IN(sand_field_whole(extension, "source", image), "%s", extensions[i]);
    }
    return SAND_OK;
}

static sand_Status read_texture(Textures *textures, const json_t *json, sand_ColorSpace color_space,
                                uint32_t *result) {
    uint32_t image = ABSENT;
    uint32_t sampler = ABSENT;
    TRY(choose_image(json, &image));
    TRY(sand_field_whole(json, "sampler", &sampler));
    if (image == ABSENT) {
        *result = NO_TEXTURE;
        return SAND_OK;
    }
    sand_TextureDesc desc = sand_default_texture();
    desc.color_space = color_space;
    if (sampler != ABSENT) {
        const json_t *sampler_json;
        TRY(sand_gltf_item(textures->document, LIST_SAMPLERS, sampler, &sampler_json));
        TRY_IN(read_sampler(sampler_json, &desc), "sampler %u", sampler);
    }
    const json_t *image_json;
    TRY(sand_gltf_item(textures->document, LIST_IMAGES, image, &image_json));
    textures->images[image].json = image_json;
    return use_image(textures, &textures->images[image], &desc, result);
}

sand_Status sand_gltf_texture(Textures *textures, uint32_t index, sand_ColorSpace color_space, uint32_t *result) {
    const json_t *json;
    TRY(sand_gltf_item(textures->document, LIST_TEXTURES, index, &json));
    TRY_IN(read_texture(textures, json, color_space, result), "texture %u", index);
    return SAND_OK;
}

static sand_Status open_image(Document *document, SourceImage *source) {
    uint32_t view_index = ABSENT;
    TRY(sand_field_string(source->json, "uri", &source->uri));
    TRY(sand_field_whole(source->json, "bufferView", &view_index));
    if (view_index != ABSENT) {
        BufferView view;
        TRY(sand_gltf_buffer_view(document, view_index, &view));
        source->file = view.bytes;
    } else {
        VALID(source->uri, "it has neither a URI nor a buffer view");
        TRY(sand_read_uri(document->importer, &document->finder, source->uri, &source->file));
    }
    TRY_IN(sand_open_texture_file(source->file, &source->texture), "%s", uri_label(source->uri));
    return SAND_OK;
}

static sand_Status preview_image(Document *document, const SourceImage *source, uint64_t *texels) {
    const char *uri = json_string_value(sand_field(source->json, "uri"));
    if (!uri || sand_is_data_uri(uri) || sand_field(source->json, "bufferView")) {
        return SAND_OK;
    }
    const char *path;
    TextureFile file;
    TRY(sand_find_file(&document->finder, uri, &path));
    const sand_Status status = sand_preview_texture(path, 0, &file);
    if (status != SAND_OK) {
        sand_tell_of_file(document->importer, path);
        return FAIL(status, "%s: %s", uri, sand_error_message());
    }
    for (const ImageUse *use = source->uses; use; use = use->next) {
        *texels += (uint64_t)file.width * file.height;
    }
    return SAND_OK;
}

// Looks at the start of each large file before any is read.
static sand_Status preview_images(const Textures *textures, uint32_t count) {
    uint64_t texels = 0;
    for (uint32_t i = 0; i < count; i++) {
        TRY_IN(preview_image(textures->document, &textures->images[i], &texels), "image %u", i);
        AT_MOST(texels, MAX_MODEL_TEXELS, "texels in all textures");
    }
    return SAND_OK;
}

// Reads every header before any pixel, so that too much is refused at little cost.
static sand_Status open_images(const Textures *textures, uint32_t count) {
    uint64_t texels = 0;
    uint64_t bytes = 0;
    uint64_t inflated = 0;
    for (uint32_t i = 0; i < count; i++) {
        SourceImage *source = &textures->images[i];
        if (source->uses) {
            TRY_IN(open_image(textures->document, source), "image %u", i);
        }
        for (const ImageUse *use = source->uses; use; use = use->next) {
            texels += (uint64_t)source->texture.width * source->texture.height;
        }
        inflated += source->texture.compression ? source->texture.mips[0].inflated_size : 0;
        bytes += source->file.size; // Images can share a buffer view.
        AT_MOST(texels, MAX_MODEL_TEXELS, "texels in all textures");
        AT_MOST(bytes, MAX_MODEL_BYTES, "bytes in all images");
        AT_MOST(inflated, MAX_INFLATED_BYTES, "bytes in all images once inflated");
    }
    return SAND_OK;
}

static void tell_host(const sand_ModelDesc *host, const SourceImage *source, sand_ColorSpace color_space) {
    const char *name = json_string_value(sand_field(source->json, "name"));
    const sand_TextureInfo info = texture_file_info(&source->texture, color_space);
    if (host->on_texture) {
        host->on_texture(host->user, name ? name : uri_label(source->uri), &info);
    }
}

static sand_Status allocate_pixels(const Textures *textures, SourceImage *source) {
    const Importer *importer = textures->document->importer;
    TRY(ARENA_NEW(&textures->model->arena, source->pixels, source->texture.size));
    const uint64_t digest = sand_digest_file(0, source->file.data, source->file.size);
    for (const ImageUse *use = source->uses; use; use = use->next) {
        textures->model->file_digests[use->texture] = digest;
        sand_TextureDesc *desc = &textures->model->textures.items[use->texture];
        const bool is_data = desc->color_space == SAND_COLOR_LINEAR;
        sand_describe_texture_file(&source->texture, source->pixels, desc);
        tell_host(&importer->desc, source, desc->color_space);
        if (is_data && desc->color_space == SAND_COLOR_SRGB) {
            sand_note(&importer->log,
                      "%s: image %td is read as sRGB, as it is tagged, but a material uses it as data",
                      importer->desc.path, source - textures->images);
        }
    }
    return SAND_OK;
}

static void decode_task(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    SourceImage *source = (SourceImage *)context + index;
    source->status = source->uses ? sand_decode_texture_file(&source->texture, source->pixels) : SAND_OK;
    if (source->status != SAND_OK) {
        SDL_strlcpy(source->message, sand_error_message(), sizeof source->message);
    }
}

sand_Status sand_gltf_decode_textures(Textures *textures) {
    const uint32_t count = gltf_count(textures->document, LIST_IMAGES);
    TRY(preview_images(textures, count));
    TRY(open_images(textures, count));
    TRY(ARENA_NEW(&textures->model->arena, textures->model->file_digests, textures->model->textures.count));
    for (uint32_t i = 0; i < count; i++) {
        if (textures->images[i].uses) {
            TRY(allocate_pixels(textures, &textures->images[i]));
        }
    }
    sand_run(&textures->document->importer->jobs, decode_task, textures->images, count);
    for (uint32_t i = 0; i < count; i++) {
        const SourceImage *source = &textures->images[i];
        ENSURE(source->status == SAND_OK, source->status, "image %u: %s: %s", i, uri_label(source->uri),
               source->message);
    }
    return SAND_OK;
}
