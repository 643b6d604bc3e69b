#include "animation/awkward.h"

#include "import/fixture.h"

Path write_awkward_model(void) {
    void *state = NULL;
    start_fixture(&state);
    Fixture *fixture = state;
    put(fixture, "meshes/1", "{'primitives': [{'attributes': {'POSITION': 0}}]}");
    PUT_ACCESSOR(fixture, PRIMITIVE "/attributes/JOINTS_0", COMPONENT_U8, uint8_t,
                 "VEC4", [4] = 1, [9] = 1, [11] = 0);
    PUT_FLOATS(fixture, PRIMITIVE "/attributes/WEIGHTS_0", "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 0.4f, 0.6f, 0, 0);
    put(fixture, PRIMITIVE "/targets", "[{}, {}]");
    PUT_FLOATS(fixture, PRIMITIVE "/targets/0/POSITION", "VEC3", 0, 0, 1, 0, 0, 0, 0, 1, 0);
    PUT_FLOATS(fixture, PRIMITIVE "/targets/1/POSITION", "VEC3", -1, 0, 0, 0, 0, 2, 0, 0, 0);
    put(fixture, "meshes/0/weights", "[0.5, 0]");
    put(fixture, "skins", "[{'joints': [2, 3]}]");
    PUT_FLOATS(fixture, "skins/0/inverseBindMatrices", "MAT4", 2, [5] = 2, [10] = 2, [15] = 1,
               1, [21] = 1, [26] = 1, [28] = -3, [31] = 1);
    put(fixture, "scenes", "[{'nodes': [0, 1]}]");
    put(fixture, "nodes",
        "[{'mesh': 0, 'skin': 0, 'translation': [50, 0, 0]},"
        " {'matrix': [0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1], 'children': [2]},"
        " {'rotation': [0.6, 0, 0, 0.8], 'children': [3]}, {'translation': [1, 0, 0], 'mesh': 1, 'children': [4]},"
        " {'scale': [0, 0, 0], 'translation': [0, 1, 0], 'children': [5]}, {'mesh': 1, 'translation': [0, 0, 1]}]");
    put(fixture, "animations",
        "[{'samplers': [{}, {}, {'interpolation': 'CUBICSPLINE'}], 'channels': ["
        " {'sampler': 0, 'target': {'node': 3, 'path': 'rotation'}}, {'sampler': 1, 'target': {'node': 4, 'path': "
        "'scale'}},"
        " {'sampler': 2, 'target': {'node': 0, 'path': 'weights'}}]}]");
    PUT_FLOATS(fixture, "animations/0/samplers/0/input", "SCALAR", 0, 1, 3);
    PUT_FLOATS(fixture, "animations/0/samplers/0/output", "VEC4", 0, 0, 0, 1, 0, -0.8f, 0, -0.6f, 0, 0, 1, 0);
    PUT_FLOATS(fixture, "animations/0/samplers/1/input", "SCALAR", 0.5f, 2);
    PUT_FLOATS(fixture, "animations/0/samplers/1/output", "VEC3", 0, 0, 0, 1, 2, 3);
    PUT_FLOATS(fixture, "animations/0/samplers/2/input", "SCALAR", 0, 2.5f);
    PUT_FLOATS(fixture, "animations/0/samplers/2/output", "SCALAR", 0, 0, 0, 1, 3, -2, 1, 2, 1, 0, 0, 0);
    const Path path = save("awkward.glb", pack_glb(fixture));
    end_fixture(&state);
    return path;
}
