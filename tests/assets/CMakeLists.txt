add_library(assets_fixture STATIC fixture.c)
target_link_libraries(assets_fixture PUBLIC test_support meshoptimizer::meshoptimizer)

foreach(subject textures meshes levels lifetimes)
  sand_add_test(assets_${subject} SOURCES ${subject}.c LIBRARIES assets_fixture)
endforeach()
