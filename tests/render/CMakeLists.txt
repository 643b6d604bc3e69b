add_library(render_optics STATIC optics.c)
target_link_libraries(render_optics PUBLIC test_rig)

foreach(subject automatic bad_input blending compute_raster detail history instancing lights materials memory occlusion raster
                sampling shadows smoothing targets threads tone)
  sand_add_test(render_${subject} SOURCES ${subject}.c LIBRARIES render_optics)
endforeach()
sand_add_test(render_temporal SOURCES temporal.c LIBRARIES animation_kit render_optics)
sand_add_test(render_agreement SOURCES agreement.c LIBRARIES test_rig sandtable_import)
set_tests_properties(render_threads PROPERTIES LABELS threads)
# SDL 3.4 leaks its Vulkan instance when it turns every device down.
set_property(TEST render_automatic APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)

# sand_add_lanes_test(BITS [FEATURE flag...]) is skipped on a processor that lacks the feature.
function(sand_add_lanes_test bits)
  set(name render_lanes_${bits})
  list(POP_FRONT ARGN feature)
  add_library(${name} OBJECT lanes.c)
  target_compile_options(${name} PRIVATE -fwrapv ${ARGN})
  target_link_libraries(${name} PRIVATE test_support)
  sand_add_test(${name} SOURCES lanes_main.c LIBRARIES ${name})
  if(feature)
    target_compile_definitions(test_${name} PRIVATE NEEDED_FEATURE="${feature}" SKIPPED_STATUS=77)
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

sand_add_lanes_test(128)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  sand_add_lanes_test(256 avx2 -mavx2 -mfma -mf16c)
  sand_add_lanes_test(512 avx512dq -mavx512f -mavx512dq -mfma)
endif()
