foreach(subject handles jobs sort)
  sand_add_test(base_${subject} SOURCES ${subject}.c)
endforeach()
set_tests_properties(base_jobs PROPERTIES LABELS threads)
