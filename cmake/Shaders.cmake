# Finds the tools that SAND_SHADER_FORMATS needs, and lists them as the scripts in shaders/ take them.
function(sand_find_shader_tools result)
  find_program(SAND_GLSLANG NAMES glslang glslangValidator REQUIRED)
  find_program(SAND_SPIRV_OPT spirv-opt REQUIRED)
  find_program(SAND_SPIRV_DIS spirv-dis REQUIRED)
  find_program(SAND_SPIRV_AS spirv-as REQUIRED)
  if(SAND_SHADER_FORMATS)
    find_program(SAND_SPIRV_CROSS spirv-cross REQUIRED)
  endif()
  if("dxil" IN_LIST SAND_SHADER_FORMATS)
    find_program(SAND_DXC dxc REQUIRED)
  endif()
  set(${result} -DSPIRV_DIS=${SAND_SPIRV_DIS} -DSPIRV_AS=${SAND_SPIRV_AS} -DSPIRV_CROSS=${SAND_SPIRV_CROSS}
                -DDXC=${SAND_DXC} PARENT_SCOPE)
endfunction()

# sand_embed_shaders(TARGET FILE...) compiles GLSL files, whose extensions name their stages, with the target's
# include folders. For shade.comp, its sources can then include "shade.comp.h", which defines the ShaderCode
# shade_comp.
function(sand_embed_shaders target)
  sand_find_shader_tools(tools)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  set(scripts ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shaders)
  set(includes $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
  string(REPLACE ";" "$<COMMA>" formats "${SAND_SHADER_FORMATS}")
  file(MAKE_DIRECTORY ${folder})
  set(headers)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME name)
    set(output ${folder}/${name})
    # glslang's own optimiser drops unused struct members, which leaves layouts that HLSL cannot express. Unused
    # bindings stay to be counted, and unused inputs because Direct3D matches the stages' lists by position.
    add_custom_command(
      OUTPUT ${output}.spv ${output}.h
      COMMAND ${SAND_GLSLANG} --quiet --target-env vulkan1.0 -g0 "-I$<JOIN:${includes},;-I>"
              --depfile ${output}.d -o ${output}.spv ${source}
      COMMAND ${SAND_SPIRV_OPT} --target-env=vulkan1.0 -O --preserve-bindings --preserve-interface
              ${output}.spv -o ${output}.spv
      COMMAND ${CMAKE_COMMAND} -DSPIRV=${output}.spv -DFORMATS=${formats} ${tools} -P ${scripts}/Embed.cmake
      DEPENDS ${source} ${scripts}/Embed.cmake ${scripts}/Reflect.cmake ${scripts}/Translate.cmake
      DEPFILE ${output}.d
      COMMENT "Compiling shader ${name}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND headers ${output}.h)
    set_property(GLOBAL APPEND PROPERTY SAND_SHADERS ${output})
  endforeach()
  # A target of its own, since a custom command serves only targets of its own directory.
  add_custom_target(${target}_shaders DEPENDS ${headers})
  add_dependencies(${target} ${target}_shaders)
  set_property(GLOBAL APPEND PROPERTY SAND_SHADER_TARGETS ${target}_shaders)
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
