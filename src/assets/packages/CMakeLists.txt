find_package(zstd REQUIRED CONFIG)
find_package(libdeflate REQUIRED CONFIG)

target_sources(sandtable PRIVATE codecs.c inspect.c manifest.c oap.c package.c stack.c)
target_link_libraries(sandtable PRIVATE jansson::jansson zstd::libzstd libdeflate::libdeflate_shared)
