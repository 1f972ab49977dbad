# Script that CPack runs on each staged package. The archive gets the libraries that a Linux desktop
# may lack, since whoever unpacks it may have no right to install them. The .deb gets those whose
# packages change their names from one release of Debian to the next.
set(prefix "${CPACK_TEMPORARY_DIRECTORY}")
set(bundled "unibreak|utf8proc|zip")
if(CPACK_GENERATOR STREQUAL "TGZ")
  # SDL itself needs the last three.
  string(APPEND bundled "|SDL2|raqm|jansson|md4c|samplerate|decor|Xss")
else()
  string(APPEND prefix "/usr")
endif()
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${prefix}/bin/upsweep"
     RESOLVED_DEPENDENCIES_VAR libraries
     PRE_INCLUDE_REGEXES "^lib(${bundled})" PRE_EXCLUDE_REGEXES ".")

set(licences "${prefix}/share/doc/upsweep/libraries")
file(MAKE_DIRECTORY "${prefix}/lib/upsweep" "${licences}")
foreach(library IN LISTS libraries)
  get_filename_component(name "${library}" NAME)
  file(REAL_PATH "${library}" real)
  file(COPY_FILE "${real}" "${prefix}/lib/upsweep/${name}")

  get_filename_component(real_name "${real}" NAME)
  execute_process(COMMAND dpkg-query --search "*/${real_name}" OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(package AND EXISTS "/usr/share/doc/${package}/copyright")
    file(COPY_FILE "/usr/share/doc/${package}/copyright" "${licences}/${name}.txt")
  else()
    message(WARNING "The package holds ${name} without its licence; add that before handing it on")
  endif()
endforeach()
