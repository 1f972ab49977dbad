# Finds the fonts that are compiled into the program, and their licences, and copies them to fonts/
# in the build folder. FONT_FILES names the copies, from that folder.

# Drops the kerning, ligatures and private characters, which are never used.
function(trim_font original trimmed)
  if("${original}" IS_NEWER_THAN "${trimmed}")
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/fonts")
    execute_process(COMMAND pyftsubset "${original}" "--output-file=${trimmed}" --unicodes=0-DFFF,F900-1FFFF
                            --layout-features= --name-IDs=* --notdef-outline
                    COMMAND_ERROR_IS_FATAL ANY)
  endif()
endfunction()

# `names` is a list of file names, and `folders` of places under share/ to look in.
function(find_font_file copy package names folders)
  string(MAKE_C_IDENTIFIER "UPSWEEP_${copy}" variable)
  string(TOUPPER "${variable}" variable)
  list(TRANSFORM folders PREPEND share/)
  find_file(${variable} NAMES ${names} PATHS ${CMAKE_SYSTEM_PREFIX_PATH} ${CMAKE_PREFIX_PATH} /usr
            PATH_SUFFIXES ${folders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  if(NOT ${variable})
    message(FATAL_ERROR "${copy} was not found: install ${package}, or pass -D${variable}=FILE")
  endif()
  set(copied "${PROJECT_BINARY_DIR}/fonts/${copy}")
  if(HOST_TRIMS_FONTS AND NOT copy MATCHES "-licence$")
    trim_font("${${variable}}" "${copied}")
  else()
    configure_file("${${variable}}" "${copied}" COPYONLY)
  endif()
  set(FONT_FILES ${FONT_FILES} "fonts/${copy}" PARENT_SCOPE)
endfunction()

foreach(style Regular Medium Bold Italic)
  find_font_file(Inter-${style} fonts-inter "Inter-${style}.otf;Inter-${style}.ttf"
                 "fonts/opentype/inter;fonts/truetype/inter")
endforeach()
find_font_file(Inter-licence fonts-inter copyright doc/fonts-inter)
find_font_file(JetBrainsMono-Regular fonts-jetbrains-mono JetBrainsMono-Regular.ttf
               fonts/truetype/jetbrains-mono)
find_font_file(JetBrainsMono-licence fonts-jetbrains-mono copyright doc/fonts-jetbrains-mono)
