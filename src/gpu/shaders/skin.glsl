// Posing a vertex without the whole scene. The including shader first declares `vertices` and `bones`.
#define Scene int
#define TABLE(scene, name) name

#include "shading/skin.h"

vec3 posed_position(Instance instance, int vertex, vec3 stored) {
    return is_posed(instance.palette) ? deform(0, instance.palette, vertex).position : stored;
}
