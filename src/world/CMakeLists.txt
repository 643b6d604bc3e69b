target_sources(sandtable PRIVATE lighting.c object.c scenery.c snapshot.c world.c)
