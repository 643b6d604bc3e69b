find_package(WebP REQUIRED CONFIG)

add_library(texture_writers STATIC writers.c)
target_link_libraries(texture_writers PUBLIC test_rig sandtable_import
                                      PRIVATE zstd::libzstd libdeflate::libdeflate_shared)

sand_add_test(textures_files SOURCES codecs.c containers.c kit.c main.c samples.c
              LIBRARIES texture_writers WebP::libwebpmux)
sand_add_test(textures_drawing SOURCES drawing.c LIBRARIES texture_writers)
