add_library(sight_game STATIC game.c)
target_link_libraries(sight_game PUBLIC test_rig)

foreach(subject cases failures fog grid interpolation looks memories)
  sand_add_test(sight_${subject} SOURCES ${subject}.c LIBRARIES sight_game)
endforeach()
sand_add_test(sight_twins SOURCES twins.c skirmish.c changes.c LIBRARIES sight_game)
sand_add_pass(test_sight_twins heat_haze ${PROJECT_SOURCE_DIR}/examples/heat_haze/heat_haze.h)
