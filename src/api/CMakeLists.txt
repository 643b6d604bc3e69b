target_sources(sandtable PRIVATE assets.c frame.c picking.c renderer.c sight.c world.c)
