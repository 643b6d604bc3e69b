target_sources(sandtable PRIVATE batching.c cascades.c culling.c detail.c front_end.c lens.c light_grid.c quality.c)
