# What a static library of ours needs, read off its target, so that no list has to be kept in step.

# The packages of the imported targets that it links. Each target's namespace must be its package's name.
function(sand_list_packages target result)
  get_target_property(packages ${target} LINK_LIBRARIES)
  list(FILTER packages INCLUDE REGEX "::")
  list(TRANSFORM packages REPLACE "::.*" "")
  list(REMOVE_DUPLICATES packages)
  set(${result} ${packages} PARENT_SCOPE)
endfunction()

# Appends to the list `result` the linker's flags for these imported targets, and for all that they link.
function(sand_append_link_flags result)
  foreach(item IN LISTS ARGN)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" item "${item}")
    if(NOT item MATCHES "::" OR NOT TARGET ${item})
      continue()
    endif()
    get_target_property(file ${item} LOCATION)
    if(file MATCHES "^(.*)/lib([^/.]+)[^/]*$")
      list(APPEND ${result} -L${CMAKE_MATCH_1} -l${CMAKE_MATCH_2})
    endif()
    get_target_property(further ${item} INTERFACE_LINK_LIBRARIES)
    sand_append_link_flags(${result} ${further})
  endforeach()
  list(REMOVE_DUPLICATES ${result})
  return(PROPAGATE ${result})
endfunction()
