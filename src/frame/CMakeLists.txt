target_sources(sandtable PRIVATE
  ambient_occlusion.c batching.c candidates.c cascades.c chunk.c chunk_choice.c cluster_culling.c clusters.c cover.c
  cover_buffer.c culling.c debris.c debug_cover.c debug_table.c debug_views.c decals.c detail.c effects.c jets.c
  environment.c fog.c font.c front_end.c ground.c guide_options.c guides.c history.c hull.c impostors.c labels.c
  lens.c level_memory.c light_grid.c looks.c markers.c markings.c minimap.c minimap_dots.c minimap_layer.c
  occluders.c overlay.c overlay_options.c pace.c palettes.c particles.c passes.c picking.c plants.c poses.c post.c
  probe.c quality.c relief.c selection.c settling.c shadows.c sprites.c strategy_camera.c sweep.c tallies.c temporal.c
  verdicts.c views.c volumes.c zone_sheet.c)

sand_add_kernels(sandtable frame_kernels emit.c)
