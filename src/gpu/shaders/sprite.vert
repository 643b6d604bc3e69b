// A sprite's bounds, as a strip of two triangles.
#version 450

layout(location = 0) in ivec4 bounds;
layout(location = 1) in ivec4 look;
layout(location = 2) in vec4 place;
layout(location = 3) in vec4 detail;

layout(location = 0) flat out ivec4 sprite_look;
layout(location = 1) flat out vec4 sprite_place;
layout(location = 2) flat out vec4 sprite_detail;

layout(set = 1, binding = 0, std140) uniform Picture {
    ivec4 rectangle; // As in CompositeConstants.
};

void main() {
    vec2 pixel =
        vec2((gl_VertexIndex & 1) != 0 ? bounds.z : bounds.x, (gl_VertexIndex & 2) != 0 ? bounds.w : bounds.y);
    gl_Position = vec4((2.0 * pixel / vec2(rectangle.zw) - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    sprite_look = look;
    sprite_place = place;
    sprite_detail = detail;
}
