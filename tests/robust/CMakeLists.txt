add_library(robust_host STATIC asset_calls.c ending_calls.c frame_calls.c ground_calls.c host.c query_calls.c
                               world_calls.c)
target_link_libraries(robust_host PUBLIC test_rig)
sand_add_pass(robust_host heat_haze ${PROJECT_SOURCE_DIR}/examples/heat_haze/heat_haze.h)

foreach(subject allocations random_calls threads)
  sand_add_test(robust_${subject} SOURCES ${subject}.c LIBRARIES robust_host)
endforeach()
set_tests_properties(robust_threads PROPERTIES LABELS threads)

# Apple's linker has no --wrap.
if(NOT APPLE)
  sand_add_test(robust_device SOURCES device.c failing_device.c LIBRARIES robust_host)
  foreach(call CreateGPUBuffer CreateGPUTransferBuffer CreateGPUTexture AcquireGPUCommandBuffer
               SubmitGPUCommandBufferAndAcquireFence WaitForGPUFences)
    target_link_options(test_robust_device PRIVATE LINKER:--wrap=SDL_${call})
  endforeach()
endif()
