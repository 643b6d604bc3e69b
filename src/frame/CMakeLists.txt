target_sources(sandtable PRIVATE passes.c post.c volumes.c)
target_sources(sandtable PRIVATE cover.c cover_buffer.c hull.c occluders.c verdicts.c)
target_sources(sandtable PRIVATE debug_cover.c debug_table.c debug_views.c)
target_sources(sandtable PRIVATE decals.c guide_options.c guides.c markings.c relief.c zone_sheet.c)
target_sources(sandtable PRIVATE batching.c candidates.c cascades.c chunk.c chunk_choice.c culling.c detail.c fog.c front_end.c
                                 ground.c impostors.c lens.c level_memory.c light_grid.c looks.c markers.c minimap.c
                                 minimap_dots.c minimap_layer.c overlay.c overlay_options.c pace.c palettes.c
                                 picking.c plants.c poses.c probe.c quality.c selection.c sprites.c strategy_camera.c sweep.c
                                 views.c)
target_sources(sandtable PRIVATE environment.c font.c labels.c)
target_sources(sandtable PRIVATE debris.c effects.c emitters.c particles.c)
target_sources(sandtable PRIVATE ambient_occlusion.c history.c temporal.c)
target_sources(sandtable PRIVATE shadows.c)
target_sources(sandtable PRIVATE cluster_culling.c clusters.c settling.c)
