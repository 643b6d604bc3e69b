include(Passes)

add_library(sandtable)
add_library(Sandtable::sandtable ALIAS sandtable)
target_include_directories(sandtable PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(sandtable PUBLIC SDL3::SDL3 m PRIVATE meshoptimizer::meshoptimizer)

# Lowest first: a layer includes only from those before it, and from shading/.
foreach(layer base assets world frame shading cpu gpu api platform import)
  add_subdirectory(${layer})
endforeach()
