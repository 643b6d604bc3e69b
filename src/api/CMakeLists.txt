target_sources(sandtable PRIVATE assets.c frame.c minimap.c picking.c renderer.c sight.c world.c)
