sand_add_test(plants_wind SOURCES wind.c LIBRARIES test_rig)
sand_add_test(plants_coverage SOURCES coverage.c LIBRARIES render_optics)
sand_add_test(plants_impostors SOURCES impostors.c LIBRARIES animation_kit render_optics)
