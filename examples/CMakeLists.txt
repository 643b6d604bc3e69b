add_executable(heat_haze heat_haze/main.c)
target_link_libraries(heat_haze PRIVATE Sandtable::sandtable)
sand_add_pass(heat_haze heat_haze heat_haze/heat_haze.h)

add_executable(battle battle/main.c)
target_link_libraries(battle PRIVATE Sandtable::sandtable)
