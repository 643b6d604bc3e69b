foreach(subject clusters wear)
  sand_add_test(bases_${subject} SOURCES ${subject}.c LIBRARIES sight_game)
endforeach()
