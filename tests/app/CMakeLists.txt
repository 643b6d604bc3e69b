if(NOT SAND_BUILD_APP)
  return()
endif()

add_library(test_program STATIC program.c)
target_link_libraries(test_program PUBLIC test_support)
target_compile_definitions(test_program PUBLIC
  SANDTABLE_PROGRAM="$<TARGET_FILE:sandtable_command>"
  YARDSTICK_PROGRAM="$<TARGET_FILE:sandtable-yardstick>"
  SANDTABLE_VERSION="${PROJECT_VERSION}")
add_dependencies(test_program sandtable_command sandtable-yardstick)

sand_add_test(art SOURCES test_art.c LIBRARIES app_sources)

sand_add_test(battle SOURCES test_battle.c LIBRARIES app_sources)
sand_add_test(command SOURCES test_command.c LIBRARIES test_program jansson::jansson)
sand_add_test(demo SOURCES test_demo.c LIBRARIES app_sources)
sand_add_test(image_file SOURCES test_image_file.c LIBRARIES test_program)
sand_add_test(models SOURCES test_models.c LIBRARIES test_program jansson::jansson)
sand_add_test(playback SOURCES test_playback.c LIBRARIES test_program)
sand_add_test(players_view SOURCES test_players_view.c LIBRARIES test_program)
sand_add_test(scene_file SOURCES test_scene_file.c LIBRARIES test_program)

# Wherever SDL has its X11 driver, XCB comes with it.
find_path(XCB_INCLUDE_DIR xcb/xcb.h)
find_library(XCB_LIBRARY xcb)
if(XCB_INCLUDE_DIR AND XCB_LIBRARY)
  add_library(test_screen STATIC screen.c)
  target_include_directories(test_screen SYSTEM PUBLIC ${XCB_INCLUDE_DIR})
  target_link_libraries(test_screen PUBLIC test_program ${XCB_LIBRARY})

  sand_add_test(window SOURCES test_window.c window_input.c LIBRARIES test_screen)
  find_program(XDOTOOL_PROGRAM xdotool)
  target_compile_definitions(test_window PRIVATE XDOTOOL_PROGRAM="${XDOTOOL_PROGRAM}")

  sand_add_test(examples SOURCES test_examples.c LIBRARIES test_screen)
  target_compile_definitions(test_examples PRIVATE EXAMPLES="$<TARGET_FILE_DIR:battle>/")
  add_dependencies(test_examples battle heat_haze training tutorial_1 tutorial_2 tutorial_3 viewport)
  set_tests_properties(window examples PROPERTIES RESOURCE_LOCK display)
else()
  message(WARNING "The tests of windows and examples are left out: they need XCB")
endif()
