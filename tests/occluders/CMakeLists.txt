sand_add_test(occluders SOURCES cases.c cores.c debug.c kit.c main.c towns.c ../terrain/land.c LIBRARIES test_rig)
