if(NOT SAND_BUILD_APP)
  return()
endif()

find_package(PNG REQUIRED)

sand_add_test(packages SOURCES command.c cooking.c format.c handmade.c kit.c loading.c main.c
              LIBRARIES test_rig test_program sandtable_import PNG::PNG zstd::libzstd libdeflate::libdeflate_shared)
target_compile_definitions(test_packages PRIVATE PACKAGED_PROGRAM="$<TARGET_FILE:packaged>")
add_dependencies(test_packages packaged)
