# The libFuzzer targets, each of which is also a test with the label "fuzz". See docs/fuzzing.md.
set(SAND_FUZZ_SECONDS 300 CACHE STRING "How long each fuzzer runs")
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
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${PROJECT_BINARY_DIR}/corpus/${name} -timeout=20
           -max_total_time=${SAND_FUZZ_SECONDS} -artifact_prefix=${PROJECT_BINARY_DIR}/${name}-)
  set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz ENVIRONMENT "${sanitizer_environment}")
endfunction()

add_executable(seed_parsers seed_parsers.c)
target_link_libraries(seed_parsers PRIVATE parser_table)
foreach(parser gltf glb draco meshopt obj dae fbx survey uri png jpeg webp tga radiance exr profile scene
        package cooked sidecar)
  sand_add_fuzzer(${parser} parser.c seed_parsers)
  target_compile_definitions(fuzz_${parser} PRIVATE PARSER="${parser}")
  target_link_libraries(fuzz_${parser} PRIVATE parser_table)
endforeach()

add_executable(seed_textures seed_textures.c)
target_link_libraries(seed_textures PRIVATE texture_writers)
foreach(parser dds ktx2 uastc etc1s)
  sand_add_fuzzer(${parser} texture_file.c seed_textures)
endforeach()

add_executable(seed_recordings seed_recordings.c)
target_link_libraries(seed_recordings PRIVATE recording_kit)
sand_add_fuzzer(recording recording_file.c seed_recordings)
target_link_libraries(fuzz_recording PRIVATE recording_kit)
