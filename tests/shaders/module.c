#include "shaders/module.h"

#include "support/test.h"

#include <SDL3/SDL.h>

// From the SPIR-V specification.
enum {
    HEADER_WORDS = 5,
    BOUND_WORD = 3,
    OP_ENTRY_POINT = 15,
    OP_EXECUTION_MODE = 16,
    OP_TYPE_IMAGE = 25,
    OP_TYPE_SAMPLED_IMAGE = 27,
    OP_TYPE_POINTER = 32,
    OP_VARIABLE = 59,
    OP_LOAD = 61,
    OP_ACCESS_CHAIN = 65,
    OP_DECORATE = 71,
    OP_MEMBER_DECORATE = 72,
    OP_IMAGE_READ = 98,
    MODEL_VERTEX = 0,
    MODEL_FRAGMENT = 4,
    MODE_LOCAL_SIZE = 17,
    CLASS_INPUT = 1,
    IMAGE_FOR_STORAGE = 2,
    DECORATION_BUFFER_BLOCK = 3,
    DECORATION_BUILT_IN = 11,
    DECORATION_NON_WRITABLE = 24,
    DECORATION_LOCATION = 30,
    DECORATION_BINDING = 33,
    DECORATION_SET = 34,
    BUILT_IN_INSTANCE_INDEX = 43,
};

typedef struct Id {
    const uint32_t *definition; // Of a type or a variable.
    uint32_t set, binding, location;
    bool is_bound, is_located, is_buffer, is_read_only, is_used;
} Id;

static uint32_t opcode(const uint32_t *instruction) {
    return instruction[0] & 0xffff;
}

static void read_decoration(Module *module, Id *id, const uint32_t *words) {
    if (words[0] == DECORATION_SET) {
        id->set = words[1];
    } else if (words[0] == DECORATION_BINDING) {
        id->binding = words[1];
        id->is_bound = true;
    } else if (words[0] == DECORATION_LOCATION) {
        id->location = words[1];
        id->is_located = true;
    }
    id->is_buffer |= words[0] == DECORATION_BUFFER_BLOCK;
    id->is_read_only |= words[0] == DECORATION_NON_WRITABLE;
    module->reads_instance_index |= words[0] == DECORATION_BUILT_IN && words[1] == BUILT_IN_INSTANCE_INDEX;
}

static void read_instruction(Module *module, Id *ids, const uint32_t *words) {
    switch (opcode(words)) {
    case OP_ENTRY_POINT:
        module->stage = words[1] == MODEL_VERTEX     ? STAGE_VERTEX
                        : words[1] == MODEL_FRAGMENT ? STAGE_FRAGMENT
                                                     : STAGE_COMPUTE;
        break;
    case OP_EXECUTION_MODE:
        if (words[2] == MODE_LOCAL_SIZE) {
            memcpy(module->group_size, &words[3], sizeof module->group_size);
        }
        break;
    case OP_DECORATE:
        read_decoration(module, &ids[words[1]], &words[2]);
        break;
    case OP_MEMBER_DECORATE:
        read_decoration(module, &ids[words[1]], &words[3]);
        break;
    case OP_TYPE_IMAGE:
    case OP_TYPE_SAMPLED_IMAGE:
    case OP_TYPE_POINTER:
        ids[words[1]].definition = words;
        break;
    case OP_VARIABLE:
        ids[words[2]].definition = words;
        break;
    case OP_LOAD:
    case OP_ACCESS_CHAIN:
        ids[words[3]].is_used = true;
        break;
    default:
        module->loads_written_texture |= opcode(words) == OP_IMAGE_READ;
    }
}

// By what the shader may do with it, where the build goes by its set.
static Kind kind_of(const Id *type) {
    if (!type->definition) {
        return !type->is_buffer ? KIND_UNIFORM_BUFFER : type->is_read_only ? KIND_READ_BUFFER : KIND_WRITTEN_BUFFER;
    }
    if (opcode(type->definition) == OP_TYPE_SAMPLED_IMAGE) {
        return KIND_SAMPLER;
    }
    return type->definition[7] == IMAGE_FOR_STORAGE ? KIND_WRITTEN_TEXTURE : KIND_READ_TEXTURE;
}

static void add_variable(Module *module, const Id *ids, uint32_t number) {
    const Id *id = &ids[number];
    if (id->is_bound) {
        const Id *pointer = &ids[id->definition[1]];
        const Kind kind = kind_of(&ids[pointer->definition[3]]);
        assert_true(module->resource_count < MAX_RESOURCES);
        module->resources[module->resource_count++] = (Resource){number, kind, id->set, id->binding, id->is_used};
        module->counts[kind]++;
    } else if (id->is_located && id->definition[3] == CLASS_INPUT) {
        assert_true(module->input_count < MAX_INPUTS);
        module->inputs[module->input_count++] = (Input){number, id->location};
    }
}

Module read_module(const char *path) {
    size_t size = 0;
    uint32_t *words = SDL_LoadFile(path, &size);
    assert_non_null(words);
    Id *ids = SDL_calloc(words[BOUND_WORD], sizeof *ids);
    assert_non_null(ids);
    Module module = {0};
    for (size_t at = HEADER_WORDS; at < size / sizeof *words; at += words[at] >> 16) {
        read_instruction(&module, ids, &words[at]);
    }
    for (uint32_t number = 0; number < words[BOUND_WORD]; number++) {
        if (ids[number].definition && opcode(ids[number].definition) == OP_VARIABLE) {
            add_variable(&module, ids, number);
        }
    }
    SDL_free(ids);
    SDL_free(words);
    return module;
}
