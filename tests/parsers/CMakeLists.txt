if(NOT SAND_BUILD_APP)
  return()
endif()

find_package(OpenEXR REQUIRED CONFIG)
find_package(WebP REQUIRED CONFIG)

add_library(parser_table STATIC image_seeds.c model_seeds.c parsers.c text_seeds.c ../environment/exr_writer.c)
target_link_libraries(parser_table PUBLIC import_fixture PRIVATE app_sources OpenEXR::OpenEXRCore WebP::webp)

find_package(zstd REQUIRED CONFIG)
find_package(libdeflate REQUIRED CONFIG)
target_sources(parser_table PRIVATE cooked.c ../packages/handmade.c ../support/shapes.c)
target_link_libraries(parser_table PRIVATE zstd::libzstd libdeflate::libdeflate_shared)

sand_add_test(parsers SOURCES mutations.c LIBRARIES parser_table)
