include(Passes)

# Inherited by the import library and the kernels. See SAND_API.
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_compile_definitions(SAND_EXPORTING)

add_library(sandtable STATIC)
add_library(Sandtable::sandtable ALIAS sandtable)
target_include_directories(sandtable PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(sandtable PUBLIC SDL3::SDL3 m PRIVATE meshoptimizer::meshoptimizer)

# Lowest first: a layer includes only from those before it, and from shading/.
foreach(layer base assets world frame shading cpu gpu api platform import)
  add_subdirectory(${layer})
endforeach()
