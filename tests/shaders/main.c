// Every shader's MSL and HLSL, against the rules in SDL_gpu.h for SDL_CreateGPUShader() and
// SDL_CreateGPUComputePipeline().
#include "shaders/translation.h"
#include "support/test.h"

#include <SDL3/SDL.h>

#define FOR_EACH_SHADER(shader)                                                                                    \
    size_t shader##_count = 0;                                                                                     \
    const Translation *shader##_first = all_translations(&shader##_count);                                         \
    for (const Translation *(shader) = shader##_first; (shader) < shader##_first + shader##_count; (shader)++)

static uint32_t occurrences(const char *text, const char *words) {
    uint32_t count = 0;
    for (const char *at = strstr(text, words); at; at = strstr(at + 1, words)) {
        count++;
    }
    return count;
}

__attribute__((format(printf, 3, 4))) static void expect(const Translation *shader, const char *text,
                                                         const char *format, ...) {
    char words[128];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    if (!strstr(text, words)) {
        fail_msg("%s lacks \"%s\"", shader->name, words);
    }
}

static uint32_t metal_index(const uint32_t *counts, Resource resource) {
    const uint32_t read_textures = counts[KIND_SAMPLER] + counts[KIND_READ_TEXTURE];
    switch (resource.kind) {
    case KIND_WRITTEN_TEXTURE:
        return read_textures + resource.binding;
    case KIND_READ_BUFFER:
        return counts[KIND_UNIFORM_BUFFER] + resource.binding - read_textures;
    case KIND_WRITTEN_BUFFER:
        return counts[KIND_UNIFORM_BUFFER] + counts[KIND_READ_BUFFER] + resource.binding -
               counts[KIND_WRITTEN_TEXTURE];
    default:
        return resource.binding;
    }
}

// Returns how many arguments it found.
static uint32_t expect_metal_argument(const Translation *shader, Resource resource) {
    const bool is_texture = resource.kind == KIND_SAMPLER || resource.kind == KIND_READ_TEXTURE ||
                            resource.kind == KIND_WRITTEN_TEXTURE;
    const uint32_t index = metal_index(shader->module.counts, resource);
    expect(shader, shader->msl, " _%u [[%s(%u)]]", resource.id, is_texture ? "texture" : "buffer", index);
    // From there on, SDL binds the vertex buffers.
    assert_true(is_texture || shader->module.stage != STAGE_VERTEX || index < 14);
    if (resource.kind != KIND_SAMPLER) {
        return 1;
    }
    expect(shader, shader->msl, " _%uSmplr [[sampler(%u)]]", resource.id, index);
    return 2;
}

static void metal_has_sdls_indices(void **state) {
    (void)state;
    FOR_EACH_SHADER(shader) {
        const Module *module = &shader->module;
        uint32_t found = 0;
        for (uint32_t i = 0; i < module->resource_count; i++) {
            found += module->resources[i].used ? expect_metal_argument(shader, module->resources[i]) : 0;
        }
        assert_int_equal(found, occurrences(shader->msl, "[[buffer(") + occurrences(shader->msl, "[[texture(") +
                                    occurrences(shader->msl, "[[sampler("));
        for (uint32_t i = 0; module->stage == STAGE_VERTEX && i < module->input_count; i++) {
            expect(shader, shader->msl, "_%u [[attribute(%u)]]", module->inputs[i].id, module->inputs[i].location);
        }
        expect(shader, shader->msl, " main0(");
    }
}

static void expect_register(const Translation *shader, Resource resource) {
    static const uint32_t read_spaces[] = {[STAGE_VERTEX] = 0, [STAGE_FRAGMENT] = 2, [STAGE_COMPUTE] = 0};
    static const uint32_t uniform_spaces[] = {[STAGE_VERTEX] = 1, [STAGE_FRAGMENT] = 3, [STAGE_COMPUTE] = 2};
    const Stage stage = shader->module.stage;
    const uint32_t id = resource.id;
    const uint32_t slot = resource.binding;
    switch (resource.kind) {
    case KIND_UNIFORM_BUFFER:
        expect(shader, shader->hlsl, "_%u : register(b%u, space%u)", id, slot, uniform_spaces[stage]);
        break;
    case KIND_WRITTEN_TEXTURE:
        expect(shader, shader->hlsl, "> _%u : register(u%u, space1)", id, slot);
        break;
    case KIND_WRITTEN_BUFFER:
        expect(shader, shader->hlsl, "RWByteAddressBuffer _%u : register(u%u, space1)", id, slot);
        break;
    case KIND_READ_BUFFER:
        expect(shader, shader->hlsl, "\nByteAddressBuffer _%u : register(t%u, space%u)", id, slot,
               read_spaces[stage]);
        break;
    default:
        expect(shader, shader->hlsl, "> _%u : register(t%u, space%u)", id, slot, read_spaces[stage]);
    }
    if (resource.kind == KIND_SAMPLER) {
        expect(shader, shader->hlsl, "_%u_sampler : register(s%u, space%u)", id, slot, read_spaces[stage]);
    }
}

static void direct3d_has_sdls_registers(void **state) {
    (void)state;
    FOR_EACH_SHADER(shader) {
        const Module *module = &shader->module;
        for (uint32_t i = 0; i < module->resource_count; i++) {
            expect_register(shader, module->resources[i]);
        }
        assert_int_equal(occurrences(shader->hlsl, "register("),
                         module->resource_count + module->counts[KIND_SAMPLER]);
        for (uint32_t i = 0; i < module->input_count; i++) {
            expect(shader, shader->hlsl, " _%u : TEXCOORD%u;", module->inputs[i].id, module->inputs[i].location);
        }
        if (module->stage == STAGE_COMPUTE) {
            const uint32_t *size = module->group_size;
            expect(shader, shader->hlsl, "[numthreads(%u, %u, %u)]", size[0], size[1], size[2]);
        }
        assert_true(glslang_compiles_hlsl(shader));
    }
}

static const char *word_before(const char *end) {
    const char *start = end - 1;
    while (start[-1] != ' ') {
        start--;
    }
    return start;
}

// The types and semantics of a struct's members, less those that only the rasteriser writes.
static Path signature(const char *hlsl, const char *name) {
    Path list = {""};
    const char *start = strstr(hlsl, name);
    for (const char *line = start ? strchr(start, '{') + 2 : "}"; *line != '}'; line = strchr(line, '\n') + 1) {
        const char *semantic = strchr(line, ':');
        const char *type = word_before(word_before(semantic));
        if (!SDL_strncmp(semantic, ": TEXCOORD", 10) || !SDL_strncmp(semantic, ": SV_Position", 13)) {
            const size_t used = strlen(list.text);
            SDL_snprintf(list.text + used, sizeof list.text - used, "%.*s%.*s", (int)strcspn(type, " "), type,
                         (int)strcspn(semantic, "\n"), semantic);
        }
    }
    return list;
}

// Direct3D matches them by position, where Vulkan goes by location.
static void fragment_inputs_begin_some_vertex_shaders_outputs(void **state) {
    (void)state;
    FOR_EACH_SHADER(fragment) {
        const Path inputs = signature(fragment->hlsl, "struct SPIRV_Cross_Input");
        bool matched = fragment->module.stage != STAGE_FRAGMENT;
        FOR_EACH_SHADER(vertex) {
            const Path outputs = signature(vertex->hlsl, "struct SPIRV_Cross_Output");
            matched |=
                vertex->module.stage == STAGE_VERTEX && !strncmp(inputs.text, outputs.text, strlen(inputs.text));
        }
        if (!matched) {
            fail_msg("no vertex shader writes %s's inputs: %s", fragment->name, inputs.text);
        }
    }
}

static void sdl_is_told_what_is_declared(void **state) {
    (void)state;
    static const char *const members[KIND_COUNT] = {"samplers",         "read_textures",   "read_buffers",
                                                    "written_textures", "written_buffers", "uniform_buffers"};
    FOR_EACH_SHADER(shader) {
        for (Kind kind = 0; kind < KIND_COUNT; kind++) {
            expect(shader, shader->header, ".%s = %u,", members[kind], shader->module.counts[kind]);
        }
        if (shader->module.stage == STAGE_COMPUTE) {
            const uint32_t *size = shader->module.group_size;
            expect(shader, shader->header, ".group_size = {%u, %u, %u}", size[0], size[1], size[2]);
        }
    }
}

static void shaders_keep_to_what_every_api_has(void **state) {
    (void)state;
    static const uint32_t limits[KIND_COUNT] = {16, 8, 8, 8, 8, 4};
    FOR_EACH_SHADER(shader) {
        for (Kind kind = 0; kind < KIND_COUNT; kind++) {
            assert_true(shader->module.counts[kind] <= limits[kind]);
        }
        // Direct3D promises such loads only of one 32-bit channel, and counts instances from 0 in every draw.
        assert_false(shader->module.loads_written_texture);
        assert_false(shader->module.reads_instance_index);
    }
}

static void bindings_out_of_order_stop_the_build(void **state) {
    (void)state;
#define SAMPLER(set, binding) "layout(set = " #set ", binding = " #binding ") uniform sampler2D s" #binding ";\n"
#define TABLE(name, binding)                                                                                       \
    "layout(set = 0, binding = " #binding ") readonly buffer " name " { int " name "_[]; };\n"
    assert_null(complaint_about(SAMPLER(0, 0) SAMPLER(0, 1) TABLE("a", 2)));
    static const char *const faults[] = {
        SAMPLER(0, 0) SAMPLER(0, 2),
        SAMPLER(1, 0),
        TABLE("a", 0) SAMPLER(0, 1),
        TABLE("a", 0) TABLE("b", 0),
        "layout(set = 0, binding = 0) uniform sampler2D several[2];",
    };
    for (size_t i = 0; i < SDL_arraysize(faults); i++) {
        char *complaint = complaint_about(faults[i]);
        assert_true(complaint && strstr(complaint, "made.comp") && strstr(complaint, "SDL"));
        SDL_free(complaint);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(metal_has_sdls_indices),
        cmocka_unit_test(direct3d_has_sdls_registers),
        cmocka_unit_test(fragment_inputs_begin_some_vertex_shaders_outputs),
        cmocka_unit_test(sdl_is_told_what_is_declared),
        cmocka_unit_test(shaders_keep_to_what_every_api_has),
        cmocka_unit_test(bindings_out_of_order_stop_the_build),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free_translations();
    return failures;
}
