target_sources(sandtable PRIVATE
  assets.c bc1_to_bc5.c bc6h.c bc7.c binding.c bounds.c bptc.c clips.c core.c core_box.c cutout.c deform.c
  diffuse_light.c draft.c environment_map.c exposure.c formats.c gaps.c impostor.c judge.c layout.c light_cube.c
  likeness.c lod.c look.c material.c mesh.c mesh_check.c meshlets.c mips.c original.c paint.c panorama.c parts.c
  payoff.c polish.c portrait.c posing.c prefilter.c reach.c repaint.c simplify.c sitting.c skeleton.c surface.c
  tangents.c texture.c texture_data.c tiles.c views.c)
add_subdirectory(cooked)
add_subdirectory(loading)
add_subdirectory(packages)
