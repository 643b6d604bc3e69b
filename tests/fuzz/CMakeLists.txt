# The libFuzzer targets. docs/textures.md says how to build and run them.
add_custom_target(fuzzers)

# sand_add_fuzzer(NAME SOURCE SEEDER) builds fuzz_NAME, and has the program SEEDER fill corpus/NAME for it.
function(sand_add_fuzzer name source seeder)
  add_executable(fuzz_${name} ${source})
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(fuzz_${name} PRIVATE sandtable_import)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
  add_dependencies(fuzz_${name} ${seeder})
  add_custom_command(TARGET fuzz_${name} POST_BUILD COMMAND ${seeder} ${name} ${PROJECT_BINARY_DIR}/corpus/${name})
endfunction()

add_executable(seed_textures seed_textures.c)
target_link_libraries(seed_textures PRIVATE texture_writers)
foreach(parser dds ktx2 uastc etc1s)
  sand_add_fuzzer(${parser} texture_file.c seed_textures)
endforeach()
