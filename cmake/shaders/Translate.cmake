# Each write_FORMAT() makes the file `stem`.FORMAT of the shader that reflect() has read.

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Metal has no sets, but one row of indices for textures and one for buffers. SPIRV-Cross is given a copy of the
# shader whose bindings are those indices. Version 2.1 is that of macOS 10.14, the oldest that SDL supports.
function(write_msl)
  set(row_0 ${samplers} ${read_textures} ${written_textures})
  set(row_1 ${uniform_buffers} ${read_buffers} ${written_buffers})
  foreach(row 0 1)
    foreach(id IN LISTS row_${row})
      list(FIND row_${row} ${id} index)
      string(REGEX REPLACE "${id} DescriptorSet [0-9]+" "${id} DescriptorSet ${row}" declarations "${declarations}")
      string(REGEX REPLACE "${id} Binding [0-9]+" "${id} Binding ${index}" declarations "${declarations}")
    endforeach()
  endforeach()
  file(WRITE ${stem}.renumbered.txt "${declarations}${functions}")
  run(${SPIRV_AS} --target-env vulkan1.0 --preserve-numeric-ids ${stem}.renumbered.txt -o ${stem}.renumbered)
  run(${SPIRV_CROSS} ${stem}.renumbered --msl --msl-version 20100 --msl-decoration-binding --output ${stem}.msl)
endfunction()

# SDL's registers and spaces are its bindings and sets, and its semantics are TEXCOORD and the location. Its views
# of storage buffers are raw. SPIRV-Cross does all that unasked.
function(write_hlsl)
  run(${SPIRV_CROSS} ${SPIRV} --hlsl --shader-model 60 --output ${stem}.hlsl)
endfunction()

# From HLSL 2021 on, ?: no longer takes vectors.
function(write_dxil)
  set(profile_vert vs_6_0)
  set(profile_frag ps_6_0)
  set(profile_comp cs_6_0)
  write_hlsl()
  run(${DXC} -nologo -HV 2018 -T ${profile_${stage}} -E main -Fo ${stem}.dxil ${stem}.hlsl)
endfunction()
