/* pass.h as GLSL. */
#ifndef SANDTABLE_PASS_GLSL_H
#define SANDTABLE_PASS_GLSL_H

struct Pass {
    int x, y;
};

/* The shader that has the bindings defines these. */
vec4 pass_value(Pass pass, int index);
vec4 output_size(Pass pass);
vec4 input_size(Pass pass, int image);
vec4 read_texel(Pass pass, int image, int x, int y);

TexelRun read_run(Pass pass, int image, int x, int y) {
    return TexelRun(vec4[4](read_texel(pass, image, x, y), read_texel(pass, image, x + 1, y),
                            read_texel(pass, image, x + 2, y), read_texel(pass, image, x + 3, y)));
}

vec4 read_near(Pass pass, int image, int dx, int dy) {
    return read_texel(pass, image, pass.x + dx, pass.y + dy);
}

vec4 read_finer(Pass pass, int image, int dx, int dy) {
    return read_texel(pass, image, 2 * pass.x + dx, 2 * pass.y + dy);
}

vec4 read_coarser(Pass pass, int image, int dx, int dy) {
    return read_texel(pass, image, (pass.x + dx) >> 1, (pass.y + dy) >> 1);
}

#endif
