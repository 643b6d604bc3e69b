// Using the lights and cameras that artists fit to their models.
#pragma once

#include "support/list.h"

#include <sandtable/sandtable.h>

typedef LIST(sand_Light) Lights;

// An object whose mesh has lights.
typedef struct Carrier {
    sand_Object object;
    uint32_t light_count;
    float brightness; // Multiplies their intensities.
    bool is_public;
} Carrier;

typedef struct Fittings {
    LIST(Carrier) carriers;
    uint32_t light_count;
    LIST(sand_Object) rigs; // The objects with cameras that may be looked through.
} Fittings;

void free_fittings(Fittings *fittings);

// Notes what the object's mesh has. A camera would give away where an object is, so only a known one lends any.
bool add_fittings(Fittings *fittings, const sand_Renderer *renderer, Carrier carrier, bool is_known);

// For a bare model, which must look good whatever units its lights were exported in. Dims them all alike if they
// would dazzle, and gives `sun` the direction and colour of the first directional one.
void light_by_fittings(Fittings *fittings, const sand_Renderer *renderer, sand_Box bounds, sand_Light *sun);

// Adds the point and spot lights of the objects that `viewer` sees, `seconds` further into their clips.
bool place_lamps(const Fittings *fittings, const sand_Renderer *renderer, int32_t viewer, double seconds,
                 Lights *lights);

// The first camera of this name, or else the one of this number, counted from 0. It aims at the depth of `subject`.
bool find_camera(const Fittings *fittings, const sand_Renderer *renderer, const char *name, sand_Box subject,
                 sand_Camera *camera);
