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
  sand_add_test(window SOURCES test_window.c screen.c window_input.c LIBRARIES test_program ${XCB_LIBRARY})
  target_include_directories(test_window SYSTEM PRIVATE ${XCB_INCLUDE_DIR})
  find_program(XDOTOOL_PROGRAM xdotool)
  target_compile_definitions(test_window PRIVATE XDOTOOL_PROGRAM="${XDOTOOL_PROGRAM}")
else()
  message(WARNING "The window test is left out: it needs XCB")
endif()
