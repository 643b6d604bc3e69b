# The sanitisers would see only the test itself.
if(SAND_SANITIZE)
  return()
endif()

sand_add_test(shaders SOURCES main.c module.c translation.c)
find_program(SAND_SPIRV_CROSS spirv-cross)
get_property(shaders GLOBAL PROPERTY SAND_SHADERS)
list(TRANSFORM shaders REPLACE ".+" "\"\\0\"")
list(JOIN shaders ",\n    " shaders)
configure_file(build.h.in build.h)
# The test reads what the whole build has compiled.
get_property(targets GLOBAL PROPERTY SAND_SHADER_TARGETS)
add_dependencies(test_shaders ${targets})
target_include_directories(test_shaders PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
