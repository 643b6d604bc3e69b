# What the command and the benchmarks share. Like them, it sees the public headers alone.
add_library(app_support STATIC
  support/arguments.c support/failure.c support/json.c support/list.c support/progress.c support/timing.c)
target_include_directories(app_support PUBLIC .)
target_link_libraries(app_support PUBLIC sandtable jansson::jansson)

# All that turns a SOURCE into frames.
add_library(app_sources STATIC
  camera.c playback.c settings.c sight.c source.c stage.c watch.c
  scene/effect_file.c scene/fittings.c scene/lighting_file.c scene/load.c scene/look_file.c scene/marking_file.c
  scene/pantry.c scene/post_file.c scene/scene_file.c scene/terrain.c scene/terrain_art.c scene/wind_file.c
  demo/art.c demo/demo.c demo/land.c demo/landscape.c
  demo/art/buildings.c demo/art/foliage.c demo/art/forms.c demo/art/infantry.c demo/art/kit.c demo/art/paints.c
  demo/art/patterns.c demo/art/rig.c demo/art/scenery.c demo/art/vehicles.c
  demo/battle/armies.c demo/battle/bases.c demo/battle/battle.c demo/battle/breeds.c demo/battle/combat.c
  demo/battle/errands.c demo/battle/grid.c demo/battle/lanes.c demo/battle/movement.c demo/battle/nature.c
  demo/battle/orders.c demo/battle/routes.c
  demo/land/geography.c demo/land/planting.c
  demo/view/effects.c demo/view/ground.c demo/view/marks.c demo/view/orders.c demo/view/tour.c demo/view/units.c)
target_link_libraries(app_sources PUBLIC app_support sandtable_import)

add_executable(sandtable_command main.c
  commands/bench.c commands/convert.c commands/cook.c commands/frames.c commands/info.c commands/info_art.c
  commands/info_package.c commands/info_recording.c commands/render.c
  window/controls.c window/hud.c window/keys.c window/readouts.c window/selection.c window/timeline.c window/view.c)
set_target_properties(sandtable_command PROPERTIES OUTPUT_NAME sandtable)
target_compile_definitions(sandtable_command PRIVATE SANDTABLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sandtable_command PRIVATE app_sources)
