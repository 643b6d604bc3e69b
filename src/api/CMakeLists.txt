target_sources(sandtable PRIVATE animation.c assets.c frame.c minimap.c picking.c post.c renderer.c sight.c terrain.c world.c)
target_sources(sandtable PRIVATE effects.c)
target_sources(sandtable PRIVATE marks.c)
