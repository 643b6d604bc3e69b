# By itself, this folder builds against an installed Sandtable.
if(NOT TARGET Sandtable::sandtable)
  cmake_minimum_required(VERSION 3.25)
  project(Examples LANGUAGES C)
  find_package(Sandtable REQUIRED COMPONENTS sdl)
endif()
link_libraries(Sandtable::sandtable SDL3::SDL3 m)

add_executable(battle battle/main.c)
add_executable(packaged packaged/main.c)

add_library(island STATIC island/island.c)
target_include_directories(island PUBLIC island)

foreach(example heat_haze training viewport)
  add_executable(${example} ${example}/main.c)
  target_link_libraries(${example} PRIVATE island)
endforeach()
sand_add_pass(heat_haze heat_haze heat_haze/heat_haze.h)

include(Tutorial.cmake)
