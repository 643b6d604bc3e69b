// The pipelines and images of image passes.
#pragma once

#include "base/memory.h"
#include "frame/post/passes.h"
#include "gpu/resources.h"

typedef struct PassPipeline {
    const sand_PassCode *code;
    SDL_GPUComputePipeline *handle;
} PassPipeline;

// Zeroed is empty.
typedef struct PassResources {
    ARRAY(PassPipeline) pipelines;
    ARRAY(Image) slots;           // SLOT_RADIANCE is TARGET_RADIANCE instead.
    Image stand_ins[PASS_INPUTS]; // One texel each, for inputs that have no image.
} PassResources;

sand_Status sand_pass_pipeline_load(PassResources *resources, const Device *device, Memory *memory,
                                    const sand_PassCode *code);
sand_Status sand_pass_resources_create(PassResources *resources, Device *device, Memory *memory);
void sand_pass_resources_free(PassResources *resources, Device *device, Memory *memory);
