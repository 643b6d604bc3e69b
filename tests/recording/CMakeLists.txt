add_library(recording_kit STATIC script.c tape.c)
target_link_libraries(recording_kit PUBLIC test_rig)
target_link_libraries(recording_kit PUBLIC zstd::libzstd libdeflate::libdeflate_shared)

sand_add_test(recording SOURCES coding.c coverage.c faults.c main.c playing.c LIBRARIES recording_kit)
target_compile_definitions(test_recording PRIVATE HEADER_FOLDER="${PROJECT_SOURCE_DIR}/include/sandtable")
