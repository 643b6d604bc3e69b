# What the command and the benchmarks share. Like them, it sees the public headers alone.
add_library(app_support STATIC support/arguments.c support/failure.c support/json.c support/list.c support/timing.c)
target_include_directories(app_support PUBLIC .)
target_link_libraries(app_support PUBLIC sandtable jansson::jansson)
