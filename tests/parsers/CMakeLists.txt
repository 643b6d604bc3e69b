if(NOT SAND_BUILD_APP)
  return()
endif()

find_package(OpenEXR REQUIRED CONFIG)
find_package(WebP REQUIRED CONFIG)

add_library(parser_table STATIC cooked.c image_seeds.c model_seeds.c parsers.c text_seeds.c
                                ../environment/exr_writer.c ../packages/handmade.c ../support/shapes.c)
target_link_libraries(parser_table PUBLIC import_fixture PRIVATE
  app_sources libdeflate::libdeflate_shared OpenEXR::OpenEXRCore WebP::webp zstd::libzstd)

sand_add_test(parsers SOURCES mutations.c LIBRARIES parser_table)
