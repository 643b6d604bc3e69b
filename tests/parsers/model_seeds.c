#include "import/additions.h"
#include "import/exports.h"
#include "parsers/parsers.h"
#include "support/pool.h"

static Fixture *new_file(void) {
    void *fixture;
    start_fixture(&fixture);
    return fixture;
}

// Its buffer goes into a data URI.
static Bytes pack_text(Fixture *fixture) {
    const size_t size = 3 * fixture->binary.count + sizeof "data:,";
    char *uri = pool_allocate(size);
    size_t length = SDL_strlcpy(uri, "data:,", size);
    for (size_t i = 0; i < fixture->binary.count; i++) {
        length += (size_t)SDL_snprintf(uri + length, size - length, "%%%02X", fixture->binary.items[i]);
    }
    json_object_set_new(json_array_get(json_object_get(fixture->json, "buffers"), 0), "uri", json_string(uri));
    return pack_json(fixture);
}

typedef Bytes Packer(Fixture *fixture);

static void keep_file(Seeds *seeds, Fixture *fixture, Packer *pack) {
    add_seed(seeds, pack(fixture));
    end_fixture(&(void *){fixture});
}

static void write_models(Seeds *seeds, Packer *pack) {
    for (int moves = 0; moves < 2; moves++) {
        Fixture *rich = new_file();
        Fixture *fitted = new_file();
        add_every_feature(rich);
        add_fittings(fitted);
        add_instances(fitted);
        put(fitted, "nodes/0/name", "'Hull_LOD0'");
        put(fitted, "nodes/3", "{'name': 'Hull_LOD1.001', 'mesh': 0}");
        put(fitted, "scenes/0/nodes", "[0, 3]");
        if (moves) {
            add_clip(rich);
            add_clip(fitted);
            put(rich, "animations/0/channels/1", "{'sampler': 1, 'target': {'node': 0, 'path': 'weights'}}");
            put(rich, "animations/0/samplers/1", "{'input': 9, 'output': 9, 'interpolation': 'STEP'}");
        }
        keep_file(seeds, rich, pack);
        keep_file(seeds, fitted, pack);
    }
}

void write_gltf_seeds(Seeds *seeds) {
    write_models(seeds, pack_text);
}

void write_glb_seeds(Seeds *seeds) {
    write_models(seeds, pack_glb);
}

void write_draco_seeds(Seeds *seeds) {
    for (int sequential = 0; sequential < 2; sequential++) {
        Fixture *fixture = new_file();
        add_draco_quad(fixture, sequential);
        keep_file(seeds, fixture, pack_glb);
    }
}

void write_meshopt_seeds(Seeds *seeds) {
    Fixture *fixture = new_file();
    add_meshopt_quad(fixture);
    keep_file(seeds, fixture, pack_glb);
}

void write_obj_seeds(Seeds *seeds) {
    add_text_seed(seeds, OBJ_QUAD);
}

void write_collada_seeds(Seeds *seeds) {
    add_text_seed(seeds, COLLADA_QUAD);
    add_text_seed(seeds, skinned_collada_quad());
}

void write_fbx_seeds(Seeds *seeds) {
    add_text_seed(seeds, FBX_QUAD);
    add_seed(seeds, write_binary_fbx());
}
