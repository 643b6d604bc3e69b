// What a SPIR-V file declares, read from its words and not as the build reads it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum Stage { STAGE_VERTEX, STAGE_FRAGMENT, STAGE_COMPUTE } Stage;

typedef enum Kind {
    KIND_SAMPLER,
    KIND_READ_TEXTURE,
    KIND_READ_BUFFER,
    KIND_WRITTEN_TEXTURE,
    KIND_WRITTEN_BUFFER,
    KIND_UNIFORM_BUFFER,
    KIND_COUNT
} Kind;

typedef struct Resource {
    uint32_t id; // SPIRV-Cross names it _ID.
    Kind kind;
    uint32_t set, binding;
    bool used;
} Resource;

typedef struct Input {
    uint32_t id, location;
} Input;

enum { MAX_RESOURCES = 64, MAX_INPUTS = 16 };

typedef struct Module {
    Stage stage;
    Resource resources[MAX_RESOURCES];
    uint32_t resource_count, counts[KIND_COUNT];
    Input inputs[MAX_INPUTS];
    uint32_t input_count;
    uint32_t group_size[3];
    bool loads_written_texture, reads_instance_index;
} Module;

Module read_module(const char *path);
