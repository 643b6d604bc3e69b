#include "frame/post/ambient_occlusion.h"

// An orthographic eye may be any way off, so its depths count from its target.
FacetConstants sand_facet_constants(const Lens *lens, const sand_Look *look, float focus) {
    const Vec4 depth = vec4_from(lens->forward, lens->perspective ? 0.0f : -focus);
    return (FacetConstants){vec4_scale(depth, 1.0f / look->occlusion_radius), vec4_from(lens->right, 0.0f),
                            vec4_from(vec3_scale(lens->up, -1.0f), 0.0f)};
}

static PassImage half_size(uint32_t slot, const Lens *lens) {
    return (PassImage){slot, divide_up(lens->width, 2), divide_up(lens->height, 2)};
}

// Adds a pass that runs before shading, with the values by which it finds a facet's place.
static PassImage add_facet_pass(ImagePasses *passes, const Lens *scene_lens, const sand_Look *look,
                                ImagePass pass) {
    const float unit = scene_lens->perspective ? 1.0f : 1.0f / look->occlusion_radius;
    const float pixel = sand_lens_pixel_size(scene_lens, 1.0f);
    const Vec4 grid = vec4_scale(
        (Vec4){0.5f * pixel - scene_lens->half_size.x, 0.5f * pixel - scene_lens->half_size.y, 2.0f * pixel, 0},
        unit);
    const Vec4 spread = scene_lens->perspective ? (Vec4){1, 0, 0, 0} : (Vec4){0, 1, 0, 0};
    pass.values[0] = grid;
    pass.values[1] = spread;
    passes->facets = half_size(SLOT_FACETS, scene_lens);
    passes->before_shading++;
    return sand_passes_add(passes, &pass);
}

void sand_add_occlusion_passes(ImagePasses *passes, const Lens *scene_lens, const sand_Look *look) {
    const PassImage facets = half_size(SLOT_FACETS, scene_lens);
    const ImagePass search = {&sand_pass_occlusion_search, half_size(SLOT_SEARCHED, scene_lens),
                              .inputs = {facets}};
    const PassImage searched = add_facet_pass(passes, scene_lens, look, search);
    const ImagePass smooth = {&sand_pass_occlusion_smooth, half_size(SLOT_OCCLUSION, scene_lens),
                              .inputs = {searched, facets}};
    passes->occlusion = add_facet_pass(passes, scene_lens, look, smooth);
}

void sand_add_soft_sun_pass(ImagePasses *passes, const Lens *scene_lens, const sand_Look *look) {
    passes->sun = half_size(SLOT_SUN, scene_lens);
    const ImagePass blur = {&sand_pass_sun_blur, half_size(SLOT_SOFT_SUN, scene_lens),
                            .inputs = {passes->sun, half_size(SLOT_FACETS, scene_lens)}};
    passes->soft_sun = add_facet_pass(passes, scene_lens, look, blur);
}
