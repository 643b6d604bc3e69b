// Parsers, each with valid inputs of its own. The mutation tests and the fuzzers both drive them from here.
#pragma once

#include "base/input.h"
#include "support/files.h"

enum { MAX_SEEDS = 32 };

// They lie in the pool.
typedef struct Seeds {
    Bytes files[MAX_SEEDS];
    uint32_t count;
} Seeds;

typedef void SeedWriter(Seeds *seeds);

typedef struct Parser {
    const char *name;
    // Returns whether the file was taken, and leaves the error message if not. Memory is rationed, as large assets
    // reach no more code than small ones.
    bool (*read)(const char *name, Bytes file);
    SeedWriter *write_seeds;
} Parser;

extern const Parser parsers[]; // The last has no name.

const Parser *find_parser(const char *name);

// Copies the file.
void add_seed(Seeds *seeds, Bytes file);
void add_text_seed(Seeds *seeds, const char *text); // Turns each ' into ".

SeedWriter write_gltf_seeds, write_glb_seeds, write_draco_seeds, write_meshopt_seeds;
SeedWriter write_obj_seeds, write_collada_seeds, write_fbx_seeds;
SeedWriter write_png_seeds, write_jpeg_seeds, write_webp_seeds, write_tga_seeds, write_radiance_seeds,
    write_exr_seeds;
SeedWriter write_uri_seeds, write_profile_seeds, write_scene_seeds;
SeedWriter write_package_seeds, write_cooked_seeds, write_sidecar_seeds;

// For the readers. The renderer draws on the CPU, in the calling thread, with rationed memory.
Path save_input(const char *extension, Bytes file);
sand_Renderer *create_small_renderer(void);

// In cooked.c.
bool read_package(const char *name, Bytes file);
bool read_cooked(const char *name, Bytes file);
bool read_sidecar(const char *name, Bytes file);
