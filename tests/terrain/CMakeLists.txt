add_library(terrain_land STATIC land.c)
target_link_libraries(terrain_land PUBLIC test_rig)

foreach(subject chunks layers limits queries secrecy water)
  sand_add_test(terrain_${subject} SOURCES ${subject}.c LIBRARIES terrain_land)
endforeach()
