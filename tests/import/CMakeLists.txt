find_package(assimp REQUIRED CONFIG)
find_package(draco REQUIRED CONFIG)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)

add_library(import_fixture STATIC additions.c draco_writer.cpp exports.c fixture.c ../support/pool.c)
target_link_libraries(import_fixture PUBLIC test_support sandtable_import jansson::jansson PNG::PNG JPEG::JPEG
                                     PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer)

foreach(subject clips converted extensions faults geometry images large_files limits loading materials poses samples text)
  sand_add_test(import_${subject} SOURCES ${subject}.c LIBRARIES import_fixture)
endforeach()
