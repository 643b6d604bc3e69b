add_executable(sandtable-yardstick yardstick.c yardstick_scene.c)
target_link_libraries(sandtable-yardstick PRIVATE app_support sandtable_import)

add_executable(sandtable-bench
  suite/art.c suite/calls.c suite/crowds.c suite/field.c suite/files.c suite/main.c suite/shapes.c suite/tables.c
  suite/town.c)
target_link_libraries(sandtable-bench PRIVATE app_sources)
sand_add_pass(sandtable-bench heat_haze ${PROJECT_SOURCE_DIR}/examples/heat_haze/heat_haze.h)
