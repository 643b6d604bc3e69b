target_sources(sandtable PRIVATE
  animation.c assets.c effects.c frame.c loader.c marks.c minimap.c picking.c post.c recording.c renderer.c sight.c
  sketch.c terrain.c world.c)
