add_library(animation_kit STATIC kit.c)
target_link_libraries(animation_kit PUBLIC test_rig)

foreach(subject crowds faults looks poses time)
  sand_add_test(animation_${subject} SOURCES ${subject}.c LIBRARIES animation_kit)
endforeach()
sand_add_test(animation_samples SOURCES awkward.c reference.c samples.c LIBRARIES test_rig import_fixture)
