# cmake -DINPUT=FILE -DOUTPUT=HEADER -DARRAY=NAME -P Embed.cmake writes a file's bytes as a C array, aligned for
# the 32-bit words that Vulkan reads.
file(READ ${INPUT} digits HEX)
string(REPEAT ".." 20 line)
string(REGEX REPLACE "(${line})" "\\1\n" lines "${digits}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${lines}")
file(WRITE ${OUTPUT} "_Alignas(4) static const unsigned char ${ARRAY}[] = {\n${bytes}\n};\n")
