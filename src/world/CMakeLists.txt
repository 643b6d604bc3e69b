target_sources(sandtable PRIVATE lighting.c memories.c motion.c object.c roster.c scenery.c sight_filter.c
                                 sight_grid.c snapshot.c stamp.c world.c)
