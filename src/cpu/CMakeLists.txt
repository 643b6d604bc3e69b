target_sources(sandtable PRIVATE bins.c cpu.c images.c meshes.c posed.c sprite_bins.c textures.c)

sand_add_kernels(sandtable kernels
  kernels/composite.c kernels/fragments.c kernels/particles.c kernels/picture_tile.c kernels/placing.c
  kernels/posing.c kernels/scan.c kernels/setup.c kernels/shadow_tile.c kernels/sprites.c kernels/sun_mask.c
  kernels/survey.c kernels/visible.c)
