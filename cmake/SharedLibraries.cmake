# sand_add_shared(TARGET) links the static library TARGET, whole, into TARGET_shared. Nothing is compiled twice.
function(sand_add_shared target)
  # CMake wants a source.
  file(CONFIGURE OUTPUT ${target}_shared.c CONTENT "typedef int Nothing;\n")
  add_library(${target}_shared SHARED ${CMAKE_CURRENT_BINARY_DIR}/${target}_shared.c)
  target_include_directories(${target}_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target}_shared PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,${target}>)
  # Before 1.0, each minor version may change the API.
  set_target_properties(${target}_shared PROPERTIES OUTPUT_NAME ${target} VERSION ${PROJECT_VERSION}
                                                    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(LINUX)
    # Hidden visibility does not cover C++'s templates, nor dependencies that are static.
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
    target_link_options(${target}_shared PRIVATE LINKER:--version-script=${script})
    set_target_properties(${target}_shared PROPERTIES LINK_DEPENDS ${script})
  endif()
endfunction()

sand_add_shared(sandtable)
target_link_libraries(sandtable_shared INTERFACE m)

# It gets the public functions from the shared core. The few internal ones that it calls have no state, so it takes
# its own hidden copies from the static core, and the shared one need not export them.
if(SAND_BUILD_IMPORT)
  sand_add_shared(sandtable_import)
  target_link_libraries(sandtable_import_shared PUBLIC sandtable_shared)
  if(NOT APPLE)
    target_link_options(sandtable_import_shared PRIVATE LINKER:--exclude-libs,$<TARGET_FILE_NAME:sandtable>)
  endif()
endif()
