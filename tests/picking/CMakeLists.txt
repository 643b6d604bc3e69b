add_library(picking_questions STATIC questions.c)
target_link_libraries(picking_questions PUBLIC test_rig)

foreach(subject camera geometry lifetimes picture rules secrecy selection)
  sand_add_test(picking_${subject} SOURCES ${subject}.c LIBRARIES picking_questions)
endforeach()
