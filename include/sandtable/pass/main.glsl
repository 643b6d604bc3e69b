// The entry point of every image pass. The including shader first defines PASS_FUNCTION.
layout(local_size_x = PASS_GROUP_SIZE, local_size_y = PASS_GROUP_SIZE) in;

layout(set = 0, binding = 0) uniform texture2D pass_input_0;
layout(set = 0, binding = 1) uniform texture2D pass_input_1;
layout(set = 0, binding = 2) uniform texture2D pass_input_2;
layout(set = 0, binding = 3) uniform texture2D pass_input_3;
layout(set = 1, binding = 0, rgba16f) writeonly uniform image2D pass_output;

layout(set = 2, binding = 0, std140) uniform PassBlock {
    PassConstants pass_constants;
};

vec4 pass_value(Pass pass, int index) {
    return pass_constants.values[index];
}

vec4 output_size(Pass pass) {
    return pass_constants.output_extent;
}

vec4 input_size(Pass pass, int image) {
    return pass_constants.input_extents[image];
}

// A texture may be larger than its image. Blending may have overflowed the radiance.
vec4 read_texel(Pass pass, int image, int x, int y) {
    if (input_size(pass, image).x == 0.0) {
        return vec4(0.0);
    }
    ivec2 at = clamp(ivec2(x, y), ivec2(0), ivec2(input_size(pass, image).xy) - 1);
    return min(image == 0   ? texelFetch(pass_input_0, at, 0)
               : image == 1 ? texelFetch(pass_input_1, at, 0)
               : image == 2 ? texelFetch(pass_input_2, at, 0)
                            : texelFetch(pass_input_3, at, 0),
               65504.0);
}

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, ivec2(pass_constants.output_extent.xy)))) {
        imageStore(pass_output, at, bounded_texel(PASS_FUNCTION(Pass(at.x, at.y))));
    }
}
