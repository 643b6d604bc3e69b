#include "import/model.h"

#include "import/convert/convert.h"
#include "import/files.h"

void sand_model_free(Model *model) {
    ARRAY_FREE(model->arena.memory, &model->textures);
    ARRAY_FREE(model->arena.memory, &model->materials);
    ARRAY_FREE(model->arena.memory, &model->parts);
    ARRAY_FREE(model->arena.memory, &model->lights);
    ARRAY_FREE(model->arena.memory, &model->cameras);
    sand_arena_free(&model->arena);
}

// An artist's levels take over at 8% and 2% of the picture's height, and then at every halving.
static float level_threshold(uint32_t level) {
    return level == 1 ? 0.08f : 0.08f / (float)(1u << level);
}

sand_Status sand_model_describe(Model *model, const sand_ModelDesc *source, const sand_Material *materials,
                                sand_MeshDesc *desc) {
    sand_MeshPart *parts;
    sand_MeshLevel *levels;
    uint32_t last = 0;
    TRY(ARENA_NEW(&model->arena, parts, model->parts.count));
    TRY(ARENA_NEW_ZEROED(&model->arena, levels, SAND_MAX_LEVELS));
    for (size_t i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        parts[i] = part->geometry;
        parts[i].material = materials[part->material];
        last = part->level;
        if (levels[last].part_count++ == 0) {
            levels[last].parts = &parts[i];
        }
    }
    for (uint32_t level = 1; level <= last; level++) {
        levels[level].threshold = level_threshold(level);
    }
    *desc = sand_default_mesh();
    desc->parts = parts;
    desc->part_count = levels[0].part_count;
    desc->lod_mode = last > 0 ? SAND_LOD_BY_SCREEN_SIZE : source->generate_lods ? SAND_LOD_GENERATE : SAND_LOD_NONE;
    desc->levels = levels + 1;
    desc->level_count = last;
    desc->skeleton = model->skeleton;
    desc->impostor = source->impostor;
    desc->lights = model->lights.items;
    desc->light_count = (uint32_t)model->lights.count;
    desc->cameras = model->cameras.items;
    desc->camera_count = (uint32_t)model->cameras.count;
    return SAND_OK;
}

static sand_Status preview_model(const Importer *importer, Format *format) {
    uint8_t start[32];
    const char *path = importer->desc.path;
    *format = sand_model_format(path, sand_read_part(path, 0, start, sizeof start));
    AT_MOST(*format == FORMAT_GLTF ? 0 : sand_file_size(path), MAX_CONVERTED_BYTES,
            "bytes in an FBX, OBJ or Collada file");
    return sand_preview_gltf(importer);
}

static sand_Status read_model(const Importer *importer, Arena *arena, Model *model) {
    Format format;
    const sand_Status status = preview_model(importer, &format);
    if (status != SAND_OK) {
        sand_tell_of_file(importer, importer->desc.path);
        return status;
    }
    Bytes bytes;
    TRY(sand_read_file(importer, arena, importer->desc.path, &bytes));
    TRY(format == FORMAT_GLTF ? SAND_OK : sand_convert_model(importer, format, bytes, arena, &bytes));
    return sand_read_gltf(importer, bytes, model);
}

sand_Status sand_read_model(const Importer *importer, Model *model) {
    Arena arena = {.memory = importer->memory};
    const sand_Status status = read_model(importer, &arena, model);
    sand_arena_free(&arena);
    return status;
}
