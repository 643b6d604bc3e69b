/* The lights and cameras that an artist fitted to a model. They are kept with its mesh, through sand_MeshDesc, and
 * do nothing until the host passes them to sand_set_lights() or puts them in a frame. */
#ifndef SANDTABLE_FITTINGS_H
#define SANDTABLE_FITTINGS_H

#include "frame.h"
#include "world.h"

#define SAND_MAX_FITTINGS 4096    /* A mesh's lights, and again its cameras. */
#define SAND_FITTING_NAME_SIZE 64 /* With the closing zero. */

/* Points and directions are in the joint's space, or in the mesh's under SAND_NO_JOINT. Lengths are the mesh's. */
typedef struct sand_MeshLight {
    char name[SAND_FITTING_NAME_SIZE];
    int32_t joint;
    sand_Light light;
} sand_MeshLight;

typedef struct sand_MeshCamera {
    char name[SAND_FITTING_NAME_SIZE];
    int32_t joint;
    sand_Camera camera;
} sand_MeshCamera;

/* One of the object's lights or cameras, placed in the world by its transform and its pose. sand_mesh_info() has
 * the counts. Lengths grow with the object's largest scale, and a lamp's intensity with its square, so the object
 * looks the same at any size. The object need not have been submitted. A light is seen by its own `visibility` and
 * `hidden_from`, whoever sees the object. */
SAND_API sand_Status sand_object_light(const sand_Renderer *renderer, const sand_Object *object, uint32_t index,
                                       sand_MeshLight *light);
SAND_API sand_Status sand_object_camera(const sand_Renderer *renderer, const sand_Object *object, uint32_t index,
                                        sand_MeshCamera *camera);

#endif
