add_executable(sandtable-yardstick yardstick.c yardstick_scene.c)
target_link_libraries(sandtable-yardstick PRIVATE app_support sandtable_import)

add_executable(sandtable-picking picking.c)
target_link_libraries(sandtable-picking PRIVATE sandtable)

add_executable(sandtable-terrain terrain_costs.c)
target_link_libraries(sandtable-terrain PRIVATE app_sources)

add_executable(sandtable-town town.c)
target_link_libraries(sandtable-town PRIVATE app_support)
add_executable(sandtable-bases bases.c)
target_link_libraries(sandtable-bases PRIVATE app_support)
