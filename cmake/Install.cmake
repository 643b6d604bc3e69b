# The installed tree, which refers to itself by relative paths alone, and the archive of it. See docs/installing.md.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(install/Dependencies)

set(SAND_BUNDLE_FROM "" CACHE PATH "A conda environment, whose libraries are to be installed with Sandtable")
set(templates ${CMAKE_CURRENT_LIST_DIR}/install)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Sandtable)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
           OUTPUT_VARIABLE pc_to_prefix)
add_custom_target(sandtable_installed) # Builds all that is installed.
set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)

# sand_install_library(TARGET NAME DESCRIPTION [REQUIRED]) installs it in both forms, as Sandtable::NAME.
function(sand_install_library library name description)
  set_target_properties(${library} ${library}_shared PROPERTIES EXPORT_NAME ${name})
  set_target_properties(${library}_shared PROPERTIES INSTALL_RPATH "${origin};${origin}/sandtable")
  add_dependencies(sandtable_installed ${library}_shared)
  foreach(target ${library} ${library}_shared)
    install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${target} NAMESPACE Sandtable:: DESTINATION ${package_folder})
  endforeach()

  set(requires ${ARGN})
  get_target_property(linked ${library} LINK_LIBRARIES)
  sand_append_link_flags(private_flags ${linked})
  get_target_property(sources ${library} SOURCES)
  if(sources MATCHES "\\.cpp")
    list(GET CMAKE_CXX_IMPLICIT_LINK_LIBRARIES 0 standard_library)
    list(APPEND private_flags -l${standard_library})
  endif()
  list(JOIN private_flags " " private_flags)
  configure_file(${templates}/library.pc.in ${library}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

  sand_list_packages(${library} ${library}_packages)
  list(APPEND binaries $<TARGET_FILE:${library}_shared>)
  return(PROPAGATE ${library}_packages binaries)
endfunction()

sand_install_library(sandtable sandtable "Draws real-time strategy games, on the GPU or the CPU")
if(SAND_BUILD_IMPORT)
  if(SAND_BUNDLE_FROM AND LINUX)
    # A game in C++ would load the system's C++ library first, which may be too old for the bundled ones.
    set(runtime sandtable/libstdc++.so.6)
    target_link_libraries(sandtable_import_shared INTERFACE
      $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/${runtime}>)
    set(runtime_flags "\${libdir}/${runtime} -Wl,-rpath,\${libdir}/sandtable")
  endif()
  sand_install_library(sandtable_import import "Reads models and textures for Sandtable" sandtable)
endif()
if(SAND_BUILD_APP)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(sandtable_command PROPERTIES
    INSTALL_RPATH "${origin}/${bin_to_lib};${origin}/${bin_to_lib}/sandtable")
  add_dependencies(sandtable_installed sandtable_command)
  install(TARGETS sandtable_command)
endif()
install(DIRECTORY include/sandtable TYPE INCLUDE)

# A game that has a window calls SDL, and must share Sandtable's copy.
get_target_property(sdl_library SDL3::SDL3 LOCATION)
cmake_path(IS_PREFIX SAND_BUNDLE_FROM ${sdl_library} NORMALIZE sdl_is_bundled)
if(SAND_BUNDLE_FROM AND sdl_is_bundled)
  cmake_path(GET sdl_library FILENAME bundled_sdl)
  configure_file(${templates}/sandtable_sdl.pc.in sandtable_sdl.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/sandtable_sdl.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  install(DIRECTORY ${SAND_BUNDLE_FROM}/include/SDL3 DESTINATION ${CMAKE_INSTALL_LIBDIR}/sandtable/include)
endif()
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

configure_package_config_file(${templates}/SandtableConfig.cmake.in SandtableConfig.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(SandtableConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/SandtableConfig.cmake ${PROJECT_BINARY_DIR}/SandtableConfigVersion.cmake
              cmake/Kernels.cmake cmake/Passes.cmake cmake/Shaders.cmake
              cmake/pass.comp.in cmake/pass_code.c.in cmake/pass_kernel.c.in
        DESTINATION ${package_folder})
install(DIRECTORY cmake/modules cmake/shaders DESTINATION ${package_folder})

if(SAND_BUNDLE_FROM)
  install(CODE "set(binaries \"${binaries}\")
                set(environment \"${SAND_BUNDLE_FROM}\")
                set(scratch \"${PROJECT_BINARY_DIR}/licences\")
                set(library_folder \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_LIBDIR}/sandtable\")
                set(licence_folder \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DOCDIR}/licences\")")
  install(SCRIPT ${templates}/Bundle.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  string(TOLOWER sandtable-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
  include(CPack)
endif()
