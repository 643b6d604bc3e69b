# What the command and the benchmarks share. Like them, it sees the public headers alone.
add_library(app_support STATIC support/arguments.c support/failure.c support/json.c support/list.c support/timing.c)
target_include_directories(app_support PUBLIC .)
target_link_libraries(app_support PUBLIC sandtable jansson::jansson)

add_library(app_battle STATIC demo/battle.c)
target_link_libraries(app_battle PUBLIC app_support)

add_executable(sandtable_command
  bench.c camera.c controls.c ground.c load.c main.c render.c scene_file.c settings.c source.c stage.c view.c watch.c
  demo/armies.c demo/art.c demo/demo.c demo/kit.c demo/landscape.c)
set_target_properties(sandtable_command PROPERTIES OUTPUT_NAME sandtable)
target_compile_definitions(sandtable_command PRIVATE SANDTABLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sandtable_command PRIVATE app_battle sandtable_import)
