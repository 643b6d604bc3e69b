sand_add_test(post SOURCES bloom.c main.c passes.c quality.c scenes.c volumes.c LIBRARIES render_optics sandtable_import)
sand_add_pass(test_post probe probe.h)
sand_add_pass(test_post heat_haze ${PROJECT_SOURCE_DIR}/examples/heat_haze/heat_haze.h)
