target_sources(sandtable PRIVATE
  assets.c gaps.c material.c
  animation/binding.c animation/clips.c animation/deform.c animation/posing.c animation/reach.c animation/skeleton.c
  cooked/coder.c cooked/environment_map.c cooked/fittings.c cooked/geometry.c cooked/guid.c cooked/header.c
  cooked/height_map.c cooked/impostor.c cooked/material.c cooked/mesh.c cooked/skeleton.c cooked/texture.c
  environment/diffuse_light.c environment/environment_map.c environment/light_cube.c environment/panorama.c
  environment/prefilter.c
  impostors/exposure.c impostors/impostor.c impostors/likeness.c impostors/paint.c impostors/payoff.c
  impostors/portrait.c impostors/sitting.c impostors/tiles.c
  levels/judge.c levels/lod.c levels/look.c levels/original.c levels/polish.c levels/repaint.c levels/simplify.c
  levels/views.c
  loading/courier.c loading/install.c loading/loader.c loading/replace.c loading/stand_ins.c
  meshes/bounds.c meshes/core.c meshes/core_box.c meshes/draft.c meshes/layout.c meshes/mesh.c meshes/mesh_check.c
  meshes/meshlets.c meshes/parts.c meshes/surface.c meshes/tangents.c
  packages/codecs.c packages/inspect.c packages/manifest.c packages/oap.c packages/package.c packages/stack.c
  textures/bc1_to_bc5.c textures/bc6h.c textures/bc7.c textures/bptc.c textures/cutout.c textures/formats.c
  textures/mips.c textures/texture.c textures/texture_data.c)
