#include "import/cook/recipe.h"

#include "assets/cooked/layouts.h"
#include "assets/packages/package.h"
#include "base/digest.h"
#include "import/model.h"

enum { INPUT_BYTES = 21, MAX_INPUTS = 1 << 20, MAX_PATH_BYTES = UINT16_MAX };

Input sand_survey_input(const char *path) {
    SDL_PathInfo info;
    const bool is_file = SDL_GetPathInfo(path, &info) && info.type == SDL_PATHTYPE_FILE;
    Input input = {.size = is_file ? info.size : 0};
    SDL_IOStream *stream = input.size > 0 && input.size <= MAX_MODEL_BYTES ? SDL_IOFromFile(path, "rb") : NULL;
    if (stream) {
        uint8_t block[DIGEST_BLOCK_BYTES];
        for (size_t size; (size = SDL_ReadIO(stream, block, sizeof block)) > 0;) {
            input.digest = sand_digest_file(input.digest, block, size);
        }
        SDL_CloseIO(stream);
    }
    return input;
}

bool sand_inputs_unchanged(const Recipe *recipe, const char *folder) {
    bool unchanged = true;
    for (size_t i = 0; i < recipe->inputs.count && unchanged; i++) {
        const Input *input = &recipe->inputs.items[i];
        char *path = NULL;
        unchanged = SDL_asprintf(&path, "%s%.*s", input->outside ? "" : folder, (int)input->path.size,
                                 (const char *)input->path.data) >= 0 &&
                    inputs_equal(*input, sand_survey_input(path));
        SDL_free(path);
    }
    return unchanged;
}

static void code_recipe(Coder *coder, Recipe *recipe) {
    sand_code_u64(coder, &recipe->settings);
    sand_code_u64(coder, &recipe->products);
    CODE_COUNT(coder, &recipe->inputs, INPUT_BYTES, MAX_INPUTS, "inputs");
    for (size_t i = 0; i < recipe->inputs.count; i++) {
        Input *input = &recipe->inputs.items[i];
        sand_code_u64(coder, &input->size);
        sand_code_u64(coder, &input->digest);
        sand_code_bool(coder, &input->outside);
        CODE_NUMBER(coder, input->path.size, 0, MAX_PATH_BYTES, "a path's length");
        sand_code_span(coder, &input->path.data, input->path.size);
    }
}

sand_Status sand_write_recipe(Memory *memory, Recipe *recipe, const sand_Guid *products, size_t count, Blob *blob) {
    Coder coder = sand_start_writing(memory, COOKED_RECIPE, products, count, blob);
    code_recipe(&coder, recipe);
    return coder.status;
}

sand_Status sand_read_recipe(Memory *memory, const Cooked *cooked, Recipe *recipe) {
    Coder coder = sand_start_reading(memory, COOKED_RECIPE, cooked);
    code_recipe(&coder, recipe);
    return sand_coder_finish(&coder);
}
