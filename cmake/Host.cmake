# The system that the program is built for. A port has a folder in ports/ with two files:
# host.cmake, read before the layers, and program.cmake, read after them to link and package.

set(UPSWEEP_HOST posix CACHE STRING "posix, or the name of a folder in ports/")
set(UPSWEEP_LIBRARIES "" CACHE PATH "A prefix made by ports/libraries/build, in place of the system's")

# A port's host.cmake may change these.
set(HOST_HAS_SDL ON)
set(HOST_TRIMS_FONTS OFF)  # With fonttools.
set(HOST_LEAVES_OUT "^$")  # Matches the paths of sources that it does not build.

if(UPSWEEP_LIBRARIES)
  set(ENV{PKG_CONFIG_LIBDIR} "${UPSWEEP_LIBRARIES}/lib/pkgconfig")
  set(ENV{PKG_CONFIG_PATH} "")
  list(APPEND CMAKE_FIND_ROOT_PATH "${UPSWEEP_LIBRARIES}")
  list(APPEND CMAKE_PREFIX_PATH "${UPSWEEP_LIBRARIES}")
endif()
if(NOT UPSWEEP_HOST STREQUAL "posix")
  include("${PROJECT_SOURCE_DIR}/ports/${UPSWEEP_HOST}/host.cmake")
endif()

# Keeps, of the files in the list `variable`, those that this host builds. platform/HOST/NAME.c
# takes the place of platform/posix/NAME.c and platform/NAME.c; the rest of those are shared.
function(upsweep_keep_host_sources variable)
  set(kept "")
  foreach(source IN LISTS ${variable})
    if(source MATCHES "^(.*/platform)/(([^/]+)/)?([^/]+)$")
      set(folder "${CMAKE_MATCH_3}")
      set(own "${CMAKE_MATCH_1}/${UPSWEEP_HOST}/${CMAKE_MATCH_4}")
      if(NOT source STREQUAL own AND (own IN_LIST ${variable} OR NOT folder MATCHES "^(posix)?$"))
        continue()
      endif()
    endif()
    list(APPEND kept "${source}")
  endforeach()
  list(FILTER kept EXCLUDE REGEX "${HOST_LEAVES_OUT}")
  set(${variable} ${kept} PARENT_SCOPE)
endfunction()

# Writes licences.txt in the build folder: ours, the fonts', the static libraries', and any given.
function(upsweep_write_licences)
  file(GLOB texts "${PROJECT_BINARY_DIR}/fonts/*-licence" "${UPSWEEP_LIBRARIES}/share/licences/*/*")
  file(READ "${PROJECT_SOURCE_DIR}/LICENSE" all)
  foreach(path IN LISTS texts ARGN ITEMS /usr/share/doc/libstb-dev/copyright)
    file(READ "${path}" text)
    string(REGEX MATCH "[^/]+/[^/]+$" name "${path}")
    string(APPEND all "\n======== ${name} ========\n\n${text}")
  endforeach()
  file(WRITE "${PROJECT_BINARY_DIR}/licences.txt" "${all}")
endfunction()
