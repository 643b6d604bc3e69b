target_sources(sandtable PRIVATE lighting.c memories.c object.c roster.c scenery.c sight_filter.c sight_grid.c
                                 snapshot.c stamp.c world.c)
target_sources(sandtable PRIVATE motion.c)
