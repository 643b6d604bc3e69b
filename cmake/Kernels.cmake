set(SAND_KERNEL_FLAGS -O2 CACHE STRING "How the CPU's kernels are optimised, whatever the build type")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  option(SAND_WIDE_KERNELS "Compile the CPU's kernels for AVX2 and AVX-512, as well as for SSE2" ON)
endif()

# sand_add_kernels(TARGET NAME FILE...) compiles C files into the target once for each register width, which they
# find in SIMD_BITS. They see the target's include folders. The rasteriser counts on integers wrapping.
function(sand_add_kernels target name)
  set(widths 128)
  if(SAND_WIDE_KERNELS)
    list(APPEND widths 256 512)
  endif()
  set(flags_256 -mavx2 -mfma)
  set(flags_512 -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma)
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # There, GCC spills wide registers as if the stack were aligned for them, which it is not (its bug 54412).
    list(APPEND flags_256 -Wa,-muse-unaligned-vector-move)
    list(APPEND flags_512 -Wa,-muse-unaligned-vector-move)
  endif()
  foreach(bits IN LISTS widths)
    set(objects ${target}_${name}_${bits})
    add_library(${objects} OBJECT ${ARGN})
    set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    if(bits GREATER 128)
      # Linters would read each file once for every command.
      set_target_properties(${objects} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
    target_include_directories(${objects} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${objects} PRIVATE SIMD_BITS=${bits})
    target_compile_options(${objects} PRIVATE
      ${SAND_KERNEL_FLAGS} -fwrapv -ffp-contract=fast -fno-math-errno ${flags_${bits}})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()
