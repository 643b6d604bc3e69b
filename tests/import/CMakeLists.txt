find_package(draco REQUIRED CONFIG)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)

add_library(import_fixture STATIC additions.c draco_writer.cpp fixture.c)
target_link_libraries(import_fixture PUBLIC test_support sandtable_import jansson::jansson PNG::PNG JPEG::JPEG
                                     PRIVATE draco::draco meshoptimizer::meshoptimizer)

foreach(subject clips extensions faults geometry images limits loading materials poses samples text)
  sand_add_test(import_${subject} SOURCES ${subject}.c LIBRARIES import_fixture)
endforeach()
