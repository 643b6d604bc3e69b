cmake_minimum_required(VERSION 3.25)
project(Sandtable VERSION 0.1.0 LANGUAGES C CXX) # C++ for the shims over Draco and Assimp.

option(SAND_BUILD_IMPORT "Build the library that reads model and texture files" ${PROJECT_IS_TOP_LEVEL})
option(SAND_BUILD_APP "Build the sandtable command, the benchmarks and the examples" ${PROJECT_IS_TOP_LEVEL})
option(SAND_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SAND_INSTALL "Build both static and shared libraries, with rules to install them" ${PROJECT_IS_TOP_LEVEL})
option(SAND_FUZZ "Build the libFuzzer targets among the tests, with clang" OFF)
option(SAND_WERROR "Treat warnings as errors" OFF)
set(SAND_SANITIZE "" CACHE STRING "Sanitisers for -fsanitize=, such as address,undefined")
if((SAND_BUILD_APP OR SAND_BUILD_TESTS) AND NOT SAND_BUILD_IMPORT)
  message(FATAL_ERROR "SAND_BUILD_APP and SAND_BUILD_TESTS need SAND_BUILD_IMPORT")
endif()

# Metal and Direct3D 12 each exist on one system alone, so only there do their shaders and compilers matter.
if(APPLE)
  set(native_format msl)
elseif(WIN32)
  set(native_format dxil)
endif()
set(SAND_SHADER_FORMATS "${native_format}" CACHE STRING "Shader formats to embed besides SPIR-V: msl, dxil")

set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake ${PROJECT_SOURCE_DIR}/cmake/modules)
set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ${SAND_INSTALL}) # So that Install.cmake sees what each folder has found.

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -fno-math-errno
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    $<$<BOOL:${SAND_WERROR}>:-Werror>)
if(MINGW)
  # It holds the formats of SDL's printf to Microsoft's rules, and its isfinite() warns of every double.
  add_compile_options(-Wno-format -Wno-float-conversion)
endif()
if(SAND_SANITIZE)
  add_compile_options(-fsanitize=${SAND_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SAND_SANITIZE})
  add_compile_definitions("FN=static inline")
endif()
if(SAND_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

find_package(SDL3 3.4 REQUIRED CONFIG)
find_package(meshoptimizer 1.0 REQUIRED CONFIG)
find_package(jansson REQUIRED)

add_subdirectory(src)
if(SAND_BUILD_APP)
  add_subdirectory(app)
  add_subdirectory(bench)
  add_subdirectory(examples)
endif()
if(SAND_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SAND_INSTALL)
  include(Install)
endif()
