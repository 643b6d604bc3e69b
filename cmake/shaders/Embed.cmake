# cmake -DSPIRV=STEM.spv -DFORMATS=A,B -D<tools> -P Embed.cmake translates a shader to each of the FORMATS, and
# writes STEM.h, which defines a ShaderCode.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/Reflect.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Translate.cmake)

# Vulkan reads 32-bit words, hence the alignment.
function(embed member file)
  file(READ ${file} digits HEX)
  string(REPEAT ".." 20 line)
  string(REGEX REPLACE "(${line})" "\\1\n" lines "${digits}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${lines}")
  string(APPEND arrays "_Alignas(4) static const unsigned char ${variable}_${member}[] = {\n${bytes}\n};\n")
  string(APPEND members "    .${member} = {${variable}_${member}, sizeof ${variable}_${member}},\n")
  return(PROPAGATE arrays members)
endfunction()

cmake_path(REMOVE_EXTENSION SPIRV LAST_ONLY OUTPUT_VARIABLE stem)
cmake_path(GET stem FILENAME name)
string(MAKE_C_IDENTIFIER ${name} variable)
reflect()

embed(spirv ${SPIRV})
string(REPLACE "," ";" FORMATS "${FORMATS}")
foreach(format IN LISTS FORMATS)
  cmake_language(CALL write_${format})
  embed(${format} ${stem}.${format})
endforeach()
foreach(kind IN LISTS KINDS)
  list(LENGTH ${kind} count)
  string(APPEND members "    .${kind} = ${count},\n")
endforeach()
file(WRITE ${stem}.h "#include <sandtable/pass/shader.h>\n${arrays}static const ShaderCode ${variable} = {\n"
                     "    .name = \"${name}\",\n${members}    .group_size = {${group_size}},\n};\n")
