// The passes of screen-space ambient occlusion, which run between visibility and shading.
#pragma once

#include "frame/lens.h"

#include <sandtable/look.h>

// What the survey measures depths by. Motion needs it too. `focus` is the distance to the camera's target.
FacetConstants sand_facet_constants(const Lens *lens, const sand_Look *look, float focus);

void sand_add_occlusion_passes(ImagePasses *passes, const Lens *scene_lens, const sand_Look *look);

// Soft planar and stencil shadows are blurred along the same facets.
void sand_add_soft_sun_pass(ImagePasses *passes, const Lens *scene_lens, const sand_Look *look);
