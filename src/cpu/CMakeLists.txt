target_sources(sandtable PRIVATE bins.c cpu.c meshes.c posed.c sprite_bins.c textures.c)

# One source, compiled for each register width. The rasteriser counts on integers wrapping.
function(sand_add_kernels bits)
  add_library(sandtable_kernels_${bits} OBJECT
    kernels/fragments.c kernels/picture_tile.c kernels/posing.c kernels/scan.c kernels/setup.c kernels/shadow_tile.c
    kernels/sprites.c kernels/visible.c kernels/particles.c)
  target_include_directories(sandtable_kernels_${bits} PRIVATE ${PROJECT_SOURCE_DIR}/include ..)
  target_compile_definitions(sandtable_kernels_${bits} PRIVATE SIMD_BITS=${bits})
  target_compile_options(sandtable_kernels_${bits} PRIVATE -O2 -fwrapv -ffp-contract=fast ${ARGN})
  target_link_libraries(sandtable_kernels_${bits} PRIVATE SDL3::Headers)
  target_sources(sandtable PRIVATE $<TARGET_OBJECTS:sandtable_kernels_${bits}>)
endfunction()

sand_add_kernels(128)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  sand_add_kernels(256 -mavx2 -mfma)
  sand_add_kernels(512 -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma)
endif()
