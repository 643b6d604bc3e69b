target_sources(sandtable PRIVATE
  cues.c decal_pictures.c effect_art.c effect_check.c effect_presets.c effects.c emitter_record.c glimpses.c
  lighting.c mark_memory.c marks.c memories.c motion.c object.c profiles.c roster.c scenery.c sight_filter.c
  sight_grid.c sighted_scenery.c sighted_tick.c snapshot.c stamp.c survey.c terrain.c terrain_edit.c
  terrain_memory.c terrain_query.c wakes.c wind.c world.c zone_memory.c zones.c)
