# The native half of .ci/cross.
add_executable(cross_frames main.c scene.c)
target_include_directories(cross_frames PRIVATE ..)
target_link_libraries(cross_frames PRIVATE sandtable)

# Only a cross build links these, but the compilers and the linter see them here.
add_library(cross_stand_ins OBJECT stand_ins.c)
target_link_libraries(cross_stand_ins PRIVATE SDL3::SDL3 meshoptimizer::meshoptimizer)
