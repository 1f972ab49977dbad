# upsweep's libraries as static archives, with pkg-config files under their usual names. Each has
# only the parts that upsweep uses. ./build runs this; SOURCES has a folder for each Debian package.
cmake_minimum_required(VERSION 3.22)
project(upsweep_libraries LANGUAGES C CXX)

option(WITH_SDL "Build SDL2 and SDL2_ttf" ON)
option(WITH_THREADS "The target has threads" ON)

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG -w -ffunction-sections -fdata-sections")
set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG -w -ffunction-sections -fno-exceptions -fno-rtti")
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(CMAKE_INSTALL_LIBDIR lib)
set(BUILD_SHARED_LIBS OFF)
set(made "${PROJECT_BINARY_DIR}/made")

# describe(NAME VERSION [LIBS ...] [CFLAGS ...] [REQUIRES ...]): installs NAME.pc.
function(describe name version)
  cmake_parse_arguments(PARSE_ARGV 2 pc "" "" "LIBS;CFLAGS;REQUIRES")
  foreach(field LIBS CFLAGS REQUIRES)
    list(JOIN pc_${field} " " pc_${field})
  endforeach()
  file(WRITE "${made}/${name}.pc" "prefix=\${pcfiledir}/../..\nName: ${name}\nDescription: ${name}\n"
       "Version: ${version}\nRequires: ${pc_REQUIRES}\nLibs: -L\${prefix}/lib ${pc_LIBS}\n"
       "Cflags: -I\${prefix}/include ${pc_CFLAGS}\n")
  install(FILES "${made}/${name}.pc" DESTINATION lib/pkgconfig)
endfunction()

function(licence package)
  list(TRANSFORM ARGN PREPEND "${SOURCES}/${package}/")
  install(FILES ${ARGN} DESTINATION "share/licences/${package}")
endfunction()

# library(NAME FOLDER FILES ... [EXCEPT REGEX] [HEADERS ...] [DEFINES ...] [USES ...]). FILES and
# HEADERS are patterns in FOLDER, which is under SOURCES. ${made}/NAME has its generated headers.
function(library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "EXCEPT" "FILES;HEADERS;DEFINES;USES")
  foreach(kind FILES HEADERS)
    list(TRANSFORM arg_${kind} PREPEND "${SOURCES}/${folder}/")
    file(GLOB ${kind} ${arg_${kind}})
  endforeach()
  if(arg_EXCEPT)
    list(FILTER FILES EXCLUDE REGEX "${arg_EXCEPT}")
  endif()
  add_library(${name} STATIC ${FILES})
  target_include_directories(${name} PUBLIC "${made}/${name}" "${SOURCES}/${folder}")
  target_compile_definitions(${name} PRIVATE ${arg_DEFINES})
  target_link_libraries(${name} PUBLIC ${arg_USES})
  install(TARGETS ${name})
  install(FILES ${HEADERS} TYPE INCLUDE)
endfunction()

# public_header(LIBRARY TEMPLATE NAME): fills in a header's @VARIABLES@, and installs it.
function(public_header library template name)
  configure_file("${SOURCES}/${template}" "${made}/${library}/${name}" @ONLY)
  install(FILES "${made}/${library}/${name}" TYPE INCLUDE)
endfunction()

include(data.cmake)
include(text.cmake)
include(drawing.cmake)
if(WITH_SDL)
  include(sdl.cmake)
endif()
