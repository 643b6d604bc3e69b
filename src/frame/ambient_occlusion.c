#include "frame/ambient_occlusion.h"

// An orthographic eye may be any way off, so its depths count from its target.
FacetConstants sand_facet_constants(const Lens *lens, const sand_Look *look, float focus) {
    const Vec4 depth = vec4_from(lens->forward, lens->perspective ? 0.0f : -focus);
    return (FacetConstants){vec4_scale(depth, 1.0f / look->occlusion_radius), vec4_from(lens->right, 0.0f),
                            vec4_from(vec3_scale(lens->up, -1.0f), 0.0f)};
}

void sand_add_occlusion_passes(ImagePasses *passes, const Lens *scene_lens, const sand_Look *look) {
    const float unit = scene_lens->perspective ? 1.0f : 1.0f / look->occlusion_radius;
    const float pixel = sand_lens_pixel_size(scene_lens, 1.0f);
    const Vec4 grid = vec4_scale(
        (Vec4){0.5f * pixel - scene_lens->half_size.x, 0.5f * pixel - scene_lens->half_size.y, 2.0f * pixel, 0},
        unit);
    const Vec4 spread = {scene_lens->perspective, !scene_lens->perspective, 0, 0};

    const PassImage facets = {SLOT_FACETS, divide_up(scene_lens->width, 2), divide_up(scene_lens->height, 2)};
    const PassImage searched = {SLOT_SEARCHED, facets.width, facets.height};
    passes->facets = facets;
    passes->occlusion = (PassImage){SLOT_OCCLUSION, facets.width, facets.height};
    sand_passes_add(passes, &(ImagePass){&sand_pass_occlusion_search, searched, {facets}, {grid, spread}});
    sand_passes_add(
        passes, &(ImagePass){&sand_pass_occlusion_smooth, passes->occlusion, {searched, facets}, {grid, spread}});
    passes->before_shading = passes->count;
}
