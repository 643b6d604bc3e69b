# What the command and the benchmarks share. Like them, it sees the public headers alone.
add_library(app_support STATIC support/arguments.c support/failure.c support/json.c support/list.c support/progress.c
  support/timing.c)
target_include_directories(app_support PUBLIC .)
target_link_libraries(app_support PUBLIC sandtable jansson::jansson)

# All that turns a SOURCE into frames.
add_library(app_sources STATIC
  camera.c load.c effect_file.c look_file.c scene_file.c settings.c sight.c source.c stage.c terrain.c terrain_art.c
  lighting_file.c post_file.c watch.c wind_file.c)
target_sources(app_sources PRIVATE fittings.c marking_file.c playback.c)
target_link_libraries(app_sources PUBLIC app_support sandtable_import)

# The demo's view of its battle.
target_sources(app_sources PRIVATE
  demo/demo.c demo/view/effects.c demo/view/ground.c demo/view/marks.c demo/view/orders.c
  demo/view/tour.c demo/view/units.c)

# The demo's simulation, which calls nothing of the renderer.
target_sources(app_sources PRIVATE
  demo/battle/armies.c demo/battle/bases.c demo/battle/battle.c demo/battle/breeds.c demo/battle/combat.c
  demo/battle/errands.c demo/battle/grid.c demo/battle/lanes.c demo/battle/movement.c demo/battle/nature.c
  demo/battle/orders.c demo/battle/routes.c)

# The demo's models and map.
target_sources(app_sources PRIVATE
  demo/art.c demo/art/buildings.c demo/art/foliage.c demo/art/forms.c demo/art/infantry.c demo/art/kit.c
  demo/art/paints.c demo/art/patterns.c demo/art/rig.c demo/art/scenery.c demo/art/vehicles.c
  demo/land.c demo/land/geography.c demo/land/planting.c demo/landscape.c)

add_executable(sandtable_command bench.c controls.c convert.c
  hud.c keys.c main.c readouts.c render.c selection.c view.c)
target_sources(sandtable_command PRIVATE info.c info_art.c info_recording.c frames.c timeline.c)
set_target_properties(sandtable_command PROPERTIES OUTPUT_NAME sandtable)
target_compile_definitions(sandtable_command PRIVATE SANDTABLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sandtable_command PRIVATE app_sources)
target_sources(app_sources PRIVATE pantry.c)
target_sources(sandtable_command PRIVATE cook.c info_package.c)
