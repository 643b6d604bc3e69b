target_sources(sandtable PRIVATE decal_pictures.c mark_memory.c marks.c zone_memory.c zones.c)
target_sources(sandtable PRIVATE lighting.c memories.c motion.c object.c roster.c scenery.c sight_filter.c
                                 sight_grid.c snapshot.c stamp.c survey.c terrain.c terrain_edit.c terrain_memory.c
                                 terrain_query.c wind.c world.c)
target_sources(sandtable PRIVATE profiles.c)
target_sources(sandtable PRIVATE cues.c effect_art.c effect_check.c effect_presets.c effects.c wakes.c)
