# A game outside the checkout. .ci/package copies this folder away, with the battle example beside it.
cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(Sandtable GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(Sandtable)
else()
  find_package(Sandtable 0.1 REQUIRED COMPONENTS ${COMPONENTS})
endif()

add_executable(battle battle/main.c)
target_link_libraries(battle PRIVATE Sandtable::sandtable)

if("import" IN_LIST COMPONENTS)
  add_executable(model model.c)
  target_link_libraries(model PRIVATE Sandtable::import)
  if(NOT "static" IN_LIST COMPONENTS)
    enable_language(CXX)
    add_executable(model_in_cpp model.c greeting.cpp)
    target_link_libraries(model_in_cpp PRIVATE Sandtable::import)
  endif()
endif()
