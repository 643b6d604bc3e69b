cmake_minimum_required(VERSION 3.25)
project(Sandtable VERSION 0.1.0 LANGUAGES C)

option(SAND_BUILD_APP "Build the sandtable command and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SAND_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SAND_WERROR "Treat warnings as errors" OFF)
set(SAND_SANITIZE "" CACHE STRING "Sanitisers for -fsanitize=, such as address,undefined")

set(CMAKE_C_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -fno-math-errno
                    $<$<BOOL:${SAND_WERROR}>:-Werror>)
if(SAND_SANITIZE)
  add_compile_options(-fsanitize=${SAND_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SAND_SANITIZE})
endif()

find_package(SDL3 3.4 REQUIRED CONFIG)
find_package(meshoptimizer 1.0 REQUIRED CONFIG)
find_package(jansson REQUIRED)

add_subdirectory(src)
if(SAND_BUILD_APP)
  add_subdirectory(app)
  add_subdirectory(bench)
endif()
if(SAND_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
