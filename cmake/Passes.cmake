include(${CMAKE_CURRENT_LIST_DIR}/Kernels.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Shaders.cmake)

# sand_add_pass(TARGET NAME FILE) compiles the function NAME, which FILE defines in the vocabulary of
# sandtable/pass.h, for both back ends. The target, which must link Sandtable, gets the sand_PassCode sand_pass_NAME.
function(sand_add_pass target name source)
  if(NOT CMAKE_C_COMPILER_LOADED)
    message(FATAL_ERROR "sand_add_pass() compiles C: name it among the project's languages")
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/passes)
  set(stem ${folder}/${target}_${name})
  # glslang includes no absolute path, and ".." does not lead back through a symbolic link.
  file(MAKE_DIRECTORY ${folder})
  file(REAL_PATH ${folder} real_folder)
  file(REAL_PATH ${source} source)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${real_folder})
  string(MAKE_C_IDENTIFIER ${target}_${name}_comp shader)
  foreach(ending .comp _kernel.c _code.c)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/pass${ending}.in ${stem}${ending} @ONLY)
  endforeach()
  sand_add_kernels(${target} ${name} ${stem}_kernel.c)

  add_library(${target}_${name} OBJECT ${stem}_code.c)
  set_target_properties(${target}_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target}_${name} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
  target_compile_features(${target}_${name} PRIVATE c_std_11)
  sand_embed_shaders(${target}_${name} ${stem}.comp)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${name}>)
endfunction()
