target_sources(sandtable PRIVATE
  commands.c compute_passes.c device.c draws.c fine.c fine_passes.c gpu.c image_passes.c mirror.c pages.c
  particle_pass.c pieces.c pipelines.c raster_section.c render_passes.c resources.c shader_formats.c sheets.c
  sprite_pass.c staging.c sun_mask_passes.c survey_passes.c table_limit.c textures.c upload.c)
sand_embed_shaders(sandtable
  shaders/blended.frag shaders/cast.comp shaders/composite.comp shaders/depth.vert shaders/fine_clear.comp
  shaders/fine_ids.comp shaders/fine_raster.comp shaders/fine_shadows.comp shaders/ids.vert shaders/particles.comp
  shaders/receivers.comp shaders/resolve.comp shaders/shade.comp shaders/shadow.frag shaders/shadow_masked.frag
  shaders/shadow_stealth.frag shaders/sprite.frag shaders/sprite.vert shaders/survey.comp shaders/visibility.frag
  shaders/visibility_masked.frag shaders/visibility_stealth.frag)
