// The radiance with the particles blended in. The page's slots have their textures.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#define RESOURCE_SET 0
#define UNIFORM_SET 2
#define STORAGE_TEXTURES 2
#include "gpu/shaders/ids.glsl"
#include "gpu/shaders/scene.glsl"

#include "shading/particle_records.h"

// A stage can bind only one more table, so the bins follow the particles.
BIND_TABLE(7, ivec4, particle_words);

#define PARTICLE_WORDS 8

layout(set = UNIFORM_SET, binding = 1, std140) uniform Particles {
    ParticleConstants pass;
};

int particle_bin(int index) {
    return particle_words[PARTICLE_WORDS * pass.grid.w + (index >> 2)][index & 3];
}

#define MEMBER(number) intBitsToFloat(particle_words[first + number])

Particle particle_at(int index) {
    int first = PARTICLE_WORDS * index;
    return Particle(MEMBER(0), MEMBER(1), MEMBER(2), MEMBER(3), MEMBER(4), MEMBER(5), MEMBER(6),
                    particle_words[first + 7]);
}

#define SAMPLE_MAP(slot)                                                                                           \
    case slot:                                                                                                     \
        texel = textureLod(map_##slot, uv, float(mip));                                                            \
        break;

vec4 sample_particle(Scene scene, int slot, int mip, vec2 uv) {
    vec4 texel = vec4(0.0);
    switch (slot) { FOR_EACH_SLOT(SAMPLE_MAP) }
    return texel;
}

#include "shading/particles.h"

layout(local_size_x = GROUP_SIZE, local_size_y = GROUP_SIZE) in;

layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS) uniform texture2D radiance;
layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS + 1) uniform utexture2D visibility;
layout(set = 1, binding = 0, rgba16f) writeonly uniform image2D blended;

layout(set = UNIFORM_SET, binding = 2, std140) uniform Planes {
    ivec4 samples; // In x.
};

float unit_share(ivec2 pixel) {
    float sum = 0.0;
    for (int plane = 0; plane < samples.x; plane++) {
        ivec2 ids = unpack_ids(texelFetch(visibility, pixel + ivec2(0, plane * PLANE_ROWS(pass.grid.z)), 0));
        sum += ids.y >= 0 && is_unit(instances[ids.x].look) ? 1.0 : 0.0;
    }
    return sum / float(samples.x);
}

// The depths are split between two rasterisers, so the ids are the one place that has them all.
float surface_depth(ivec2 pixel) {
    ivec2 ids = unpack_ids(texelFetch(visibility, pixel, 0));
    if (ids.y < 0) {
        return buffer_to_depth(pass, 0.0);
    }
    vec2 first = vec2(pixel) + 0.5 + vec2(SAMPLE_X(samples.x, 0), SAMPLE_Y(samples.x, 0));
    return dot(find_point(THE_SCENE, frame.rays, Fragment(first, ids.x, ids.y), 0).hit.position, frame.forward.xyz);
}

vec4 add_particles(vec4 color, ivec2 pixel, int first, int end) {
    vec2 center = vec2(pixel) + 0.5;
    float surface = depth_above_water(THE_SCENE, center, surface_depth(pixel));
    Daylight daylight = find_daylight(THE_SCENE, pass);
    Veil veil = clear_veil();
    for (int at = first; at < end && sees_through(veil); at++) {
        veil = add_particle(THE_SCENE, veil, particle_at(particle_bin(at)), center, surface, daylight);
    }
    return veil.weight > 0.0 ? draw_veil(THE_SCENE, veil, center, unit_share(pixel), color) : color;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, pass.grid.yz))) {
        return;
    }
    vec4 color = texelFetch(radiance, pixel, 0);
    int cell = particle_cell(pass, pixel.x, pixel.y);
    int first = particle_bin(cell);
    int end = particle_bin(cell + 1);
    imageStore(blended, pixel, first < end ? add_particles(color, pixel, first, end) : color);
}
