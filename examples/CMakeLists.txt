add_executable(battle battle/main.c)
target_link_libraries(battle PRIVATE Sandtable::sandtable)

add_executable(packaged packaged/main.c)
target_link_libraries(packaged PRIVATE Sandtable::sandtable)

add_library(island STATIC island/island.c)
target_include_directories(island PUBLIC island)
target_link_libraries(island PUBLIC Sandtable::sandtable)

foreach(example heat_haze training viewport)
  add_executable(${example} ${example}/main.c)
  target_link_libraries(${example} PRIVATE island)
endforeach()
sand_add_pass(heat_haze heat_haze heat_haze/heat_haze.h)

include(Tutorial.cmake)
