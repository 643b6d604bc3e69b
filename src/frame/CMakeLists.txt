target_sources(sandtable PRIVATE batching.c cascades.c culling.c detail.c fog.c front_end.c lens.c level_memory.c
                                 light_grid.c looks.c overlay_options.c palettes.c picking.c probe.c quality.c
                                 selection.c strategy_camera.c sweep.c views.c)
