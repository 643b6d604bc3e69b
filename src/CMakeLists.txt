include(Passes)

# Inherited by the import library and the kernels. See SAND_API.
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_compile_definitions(SAND_EXPORTING)

add_library(sandtable STATIC)
target_include_directories(sandtable PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(sandtable PUBLIC SDL3::SDL3 m PRIVATE
  jansson::jansson libdeflate::libdeflate_shared meshoptimizer::meshoptimizer zstd::libzstd)

# Lowest first: a layer includes only from those before it, and from shading/.
foreach(layer base assets world frame shading cpu gpu recording api replay platform)
  add_subdirectory(${layer})
endforeach()
if(SAND_BUILD_IMPORT)
  add_subdirectory(import)
endif()

if(SAND_INSTALL OR BUILD_SHARED_LIBS)
  include(SharedLibraries)
endif()
set(form "")
if(BUILD_SHARED_LIBS)
  set(form _shared)
endif()
add_library(Sandtable::sandtable ALIAS sandtable${form})
if(SAND_BUILD_IMPORT)
  add_library(Sandtable::import ALIAS sandtable_import${form})
endif()
