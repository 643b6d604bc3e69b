target_sources(sandtable PRIVATE
  assets.c calls.c encode.c frame_schemas.c look_schemas.c opening.c recorder.c table.c world_schemas.c)

find_package(zstd REQUIRED CONFIG)
find_package(libdeflate REQUIRED CONFIG)
target_link_libraries(sandtable PRIVATE zstd::libzstd libdeflate::libdeflate_shared)
