target_sources(sandtable PRIVATE
  front_end.c lens.c quality.c strategy_camera.c views.c
  debug/debug_cover.c debug/debug_table.c debug/debug_views.c
  effects/debris.c effects/effects.c effects/jets.c effects/particles.c
  ground/chunk.c ground/chunk_choice.c ground/decals.c ground/fog.c ground/ground.c ground/guide_options.c
  ground/guides.c ground/markings.c ground/relief.c ground/zone_sheet.c
  light/cascades.c light/environment.c light/light_grid.c light/shadows.c
  objects/batching.c objects/candidates.c objects/cluster_culling.c objects/clusters.c objects/culling.c
  objects/detail.c objects/impostors.c objects/level_memory.c objects/looks.c objects/pace.c objects/palettes.c
  objects/plants.c objects/poses.c objects/settling.c objects/tallies.c
  occlusion/cover.c occlusion/cover_buffer.c occlusion/hull.c occlusion/occluders.c occlusion/verdicts.c
  overlay/font.c overlay/labels.c overlay/markers.c overlay/minimap.c overlay/minimap_dots.c overlay/minimap_layer.c
  overlay/overlay.c overlay/overlay_options.c overlay/sprites.c
  picking/picking.c picking/probe.c picking/selection.c picking/sweep.c
  post/ambient_occlusion.c post/history.c post/passes.c post/post.c post/temporal.c post/volumes.c)

sand_add_kernels(sandtable frame_kernels effects/emit.c)
