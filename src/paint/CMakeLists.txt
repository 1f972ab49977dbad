upsweep_layer(paint LINKS upsweep_figure PkgConfig::CAIRO)
target_link_libraries(upsweep_paint PRIVATE PkgConfig::FREETYPE PkgConfig::RAQM PkgConfig::UTF8PROC)

list(TRANSFORM FONT_FILES PREPEND "${PROJECT_BINARY_DIR}/" OUTPUT_VARIABLE font_paths)
add_custom_command(
  OUTPUT font_files.c
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_BINARY_DIR}" "-DFILES=${FONT_FILES}"
          -DTABLE=FONT_FILES -DOUTPUT=font_files.c
          -P "${PROJECT_SOURCE_DIR}/cmake/EmbedResources.cmake"
  DEPENDS ${font_paths} "${PROJECT_SOURCE_DIR}/cmake/EmbedResources.cmake"
  COMMENT "Embedding fonts"
  VERBATIM)
target_sources(upsweep_paint PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/font_files.c")
