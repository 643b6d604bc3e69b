add_library(overlay_board STATIC board.c)
target_link_libraries(overlay_board PUBLIC sight_game)

foreach(subject bars frames icons labels minimap rings)
  sand_add_test(overlay_${subject} SOURCES ${subject}.c LIBRARIES overlay_board)
endforeach()
