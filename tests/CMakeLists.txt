find_package(cmocka REQUIRED CONFIG)

set(SAND_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Third-party test data; tests skip without it")

add_library(test_support STATIC support/files.c support/ledger.c)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC sandtable cmocka::cmocka)
target_compile_definitions(test_support PUBLIC STORED_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/stored/")

# For tests that draw: see support/rig.h.
add_library(test_rig STATIC support/images.c support/pool.c support/rig.c support/shapes.c support/validation.c
                            support/worlds.c)
target_link_libraries(test_rig PUBLIC test_support)

# A leak can be told to be the driver's only if the driver stays loaded.
if(SAND_SANITIZE MATCHES "address")
  set(sanitizer_environment
      VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING=1
      LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/driver_leaks.txt:print_suppressions=0)
endif()

# sand_add_test(NAME SOURCES file... [LIBRARIES target...]) builds and registers test_NAME.
function(sand_add_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(test_${name} ${TEST_SOURCES})
  target_link_libraries(test_${name} PRIVATE test_support ${TEST_LIBRARIES})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "SAND_SHARED_DIR=${SAND_SHARED_DIR};SAND_SCRATCH_DIR=${PROJECT_BINARY_DIR}/scratch/${name}")
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT ${sanitizer_environment})
endfunction()

foreach(subject base assets environment import animation render shadows post sight overlay occluders picking plants
                terrain ground effects app textures recording parsers bases cross packages robust)
  add_subdirectory(${subject})
endforeach()
if(SAND_FUZZ)
  add_subdirectory(fuzz)
endif()
# Last, when every shader is known.
add_subdirectory(shaders)
