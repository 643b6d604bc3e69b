find_package(zstd REQUIRED CONFIG)
find_package(libdeflate REQUIRED CONFIG)

target_sources(sandtable_import PRIVATE
  dds.c decode.c fixes.c ktx2.c load.c stored_formats.c texel_layout.c texture_file.c
  etc1s.c huffman.c uastc.c
  compress.c encode_bc7.c)
target_link_libraries(sandtable_import PRIVATE zstd::libzstd libdeflate::libdeflate_shared)
