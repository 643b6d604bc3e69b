sand_add_test(shadows SOURCES casters.c lightmaps.c main.c stage.c traced.c ../animation/reference.c ../terrain/land.c
              LIBRARIES render_optics sandtable_import)
