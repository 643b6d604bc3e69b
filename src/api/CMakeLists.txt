target_sources(sandtable PRIVATE assets.c frame.c renderer.c sight.c world.c)
