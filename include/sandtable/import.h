/* Loading models, height maps and skies. This is the sandtable_import library, which a game that makes its own
 * meshes leaves out. */
#ifndef SANDTABLE_IMPORT_H
#define SANDTABLE_IMPORT_H

#include "cook.h"
#include "environment.h"
#include "renderer.h"
#include "terrain.h"
#include "texture_files.h"

#define SAND_MAX_NODE_EDITS 64

/* Mends a file that was not made for a game. Names are exact, and the first node that has one is meant. */
typedef struct sand_NodeEdit {
    const char *node;
    bool omit; /* Leaves it out with all that hangs from it, as for a spare weapon. */
    /* Hangs it from this node, in the place where it is, as for a gun that must turn with its turret. No clip may
     * move it. Null keeps its parent. */
    const char *parent;
} sand_NodeEdit;

typedef struct sand_ModelDesc {
    const char *path; /* A glTF, GLB, FBX, OBJ or Collada file, in UTF-8. See docs/models.md. */
    /* These fit the model to the game, whose objects face +Z: it is scaled, turned about +Y as by sand_yaw(), and
     * then moved. Its clips, joints, lights and cameras go with it. */
    float scale;                /* Above 0. Default: 1. */
    float yaw;                  /* Degrees. Default: 0. */
    sand_Vec3 offset;           /* Metres. Default: none. */
    bool generate_lods;         /* Unless the file has levels of its own. Default: true. */
    sand_ImpostorMode impostor; /* Default: SAND_IMPOSTOR_AUTO. */
    /* Materials of this name take the owner's colour in place of their base colour. Case is ignored, and so is the
     * number that Blender gives to a copy, as in "Team.001". Null for none. Default: "Team". */
    const char *team_material;
    bool animations;              /* False leaves out the file's clips, so that it stays at rest. Default: true. */
    const sand_Control *controls; /* Their joints are the file's nodes. Default: none. */
    const sand_NodeEdit *edits;   /* Default: none. */
    uint32_t control_count, edit_count;
    /* Told the path of each file that the load tries to open, even if the load then fails:
     * these are the files to watch for changes. Called on the loading thread. Default: null. */
    void (*on_file)(void *user, const char *path);
    /* Told of each material and texture that the model uses, on the loading thread. Defaults: null. */
    void (*on_material)(void *user, const char *name);
    void (*on_texture)(void *user, const char *name, const sand_TextureInfo *info);
    void *user;
} sand_ModelDesc;

SAND_API sand_ModelDesc sand_default_model(const char *path);

/* Loads the file's default scene and its clips as one mesh. Destroying the mesh frees its materials and textures.
 * If the file has a sidecar, as docs/packages.md describes, that sets the members which are at their defaults. */
SAND_API sand_Status sand_load_model(sand_Renderer *renderer, const sand_ModelDesc *desc, sand_Mesh *mesh);

/* Read a quality profile of up to 1 MiB, as docs/quality.md describes it, from a file or from its bytes. A profile
 * that loads is valid for sand_set_quality(). Any thread may call them. */
SAND_API sand_Status sand_load_quality(const char *path, sand_Quality *quality);
SAND_API sand_Status sand_parse_quality(const void *json, size_t size, sand_Quality *quality);

/* Reads a PNG, with all 16 bits if it has them, or a JPEG. Each pixel is a sample, with the top row at the least z,
 * and its shade of grey runs evenly from the height `black` to the height `white`. */
SAND_API sand_Status sand_load_height_map(sand_Renderer *renderer, const char *path, float black, float white,
                                          sand_HeightMap *map);

/* Reads an equirectangular Radiance (.hdr) or OpenEXR panorama, and passes it to sand_create_environment_map(). */
SAND_API sand_Status sand_load_environment_map(sand_Renderer *renderer, const char *path, sand_EnvironmentMap *map);

#endif
