target_sources(sandtable PRIVATE
  assets.c cutout.c material.c mips.c texture.c
  bc1_to_bc5.c bc6h.c bc7.c bptc.c formats.c texture_data.c
  diffuse_light.c environment_map.c light_cube.c panorama.c prefilter.c
  binding.c clips.c deform.c posing.c reach.c skeleton.c
  bounds.c meshlets.c draft.c gaps.c layout.c mesh.c mesh_check.c parts.c tangents.c
  exposure.c impostor.c likeness.c paint.c payoff.c portrait.c sitting.c tiles.c
  judge.c lod.c look.c original.c polish.c repaint.c simplify.c surface.c views.c)
target_sources(sandtable PRIVATE core.c core_box.c)
