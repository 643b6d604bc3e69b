# The image passes. The rest of this folder is compiled by the back ends that include it.
sand_add_pass(sandtable bloom_extract bloom.h)
sand_add_pass(sandtable bloom_shrink bloom.h)
sand_add_pass(sandtable bloom_widen bloom.h)
sand_add_pass(sandtable occlusion_search occlusion.h)
sand_add_pass(sandtable occlusion_smooth occlusion.h)
sand_add_pass(sandtable sun_blur sun_blur.h)
sand_add_pass(sandtable temporal_accumulate temporal.h)
sand_add_pass(sandtable temporal_sharpen temporal.h)
