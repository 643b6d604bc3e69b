#include "import/model.h"

void sand_model_free(Model *model) {
    ARRAY_FREE(model->arena.memory, &model->textures);
    ARRAY_FREE(model->arena.memory, &model->materials);
    ARRAY_FREE(model->arena.memory, &model->parts);
    sand_arena_free(&model->arena);
}
