find_program(SAND_GLSLANG NAMES glslang glslangValidator REQUIRED)
# glslang's own optimiser drops unused struct members, which leaves layouts that HLSL cannot express.
find_program(SAND_SPIRV_OPT spirv-opt REQUIRED)

# sand_embed_shaders(TARGET FILE...) compiles GLSL files, whose extensions name their stages, to SPIR-V. For
# shade.comp, the target's sources can then include "shade.comp.h", which defines the byte array shade_comp.
function(sand_embed_shaders target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
  file(MAKE_DIRECTORY ${folder})
  set(headers)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} array)
    set(output ${folder}/${name})
    add_custom_command(
      OUTPUT ${output}.spv ${output}.h
      COMMAND ${SAND_GLSLANG} --quiet --target-env vulkan1.0 -g0 -I${Sandtable_SOURCE_DIR}/include
              -I${Sandtable_SOURCE_DIR}/src --depfile ${output}.d -o ${output}.spv ${source}
      COMMAND ${SAND_SPIRV_OPT} --target-env=vulkan1.0 -O ${output}.spv -o ${output}.spv
      COMMAND ${CMAKE_COMMAND} -DINPUT=${output}.spv -DOUTPUT=${output}.h -DARRAY=${array} -P ${script}
      DEPENDS ${source} ${script}
      DEPFILE ${output}.d
      COMMENT "Compiling shader ${name}"
      VERBATIM)
    list(APPEND headers ${output}.h)
  endforeach()
  # A target of its own, since a custom command serves only targets of its own directory.
  add_custom_target(${target}_shaders DEPENDS ${headers})
  add_dependencies(${target} ${target}_shaders)
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
