/* Loading model files. This is the sandtable_import library, which a game that makes its own meshes leaves out. */
#ifndef SANDTABLE_IMPORT_H
#define SANDTABLE_IMPORT_H

#include "assets.h"

typedef struct sand_ModelDesc {
    const char *path;   /* A .gltf or .glb file, in UTF-8. Files that it names are found relative to it. */
    bool generate_lods; /* Default: true. */
    /* Materials of this name take the owner's colour in place of their base colour. Case is ignored, and so is the
     * number that Blender gives to a copy, as in "Team.001". Null for none. Default: "Team". */
    const char *team_material;
    bool animations;              /* False leaves out the file's clips, so that it stays at rest. Default: true. */
    const sand_Control *controls; /* Their joints are the file's nodes. Default: none. */
    uint32_t control_count;
    /* Told the path of each file that the load tries to open, the model's own first, even if the load then fails:
     * these are the files to watch for changes. Called on the loading thread. Default: null. */
    void (*on_file)(void *user, const char *path);
    void *user;
} sand_ModelDesc;

SAND_API sand_ModelDesc sand_default_model(const char *path);

/* Loads the file's default scene and its clips as one mesh. Destroying the mesh frees its materials and textures.
 */
SAND_API sand_Status sand_load_model(sand_Renderer *renderer, const sand_ModelDesc *desc, sand_Mesh *mesh);

#endif
