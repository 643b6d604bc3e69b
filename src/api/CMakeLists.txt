target_sources(sandtable PRIVATE assets.c frame.c renderer.c world.c)
