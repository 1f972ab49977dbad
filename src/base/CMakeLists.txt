upsweep_layer(base LINKS m Threads::Threads ${CMAKE_DL_LIBS})
target_link_libraries(upsweep_base PRIVATE PkgConfig::UTF8PROC)
target_compile_definitions(upsweep_base PUBLIC UPSWEEP_VERSION="${PROJECT_VERSION}")

# Kernel sources, lessons and assets are compiled in, so the code on screen is the code that ran.
file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/kernels/*.cu" "${PROJECT_SOURCE_DIR}/kernels/*.cuh"
     "${PROJECT_SOURCE_DIR}/kernels/*.h"
     "${PROJECT_SOURCE_DIR}/lessons/*.md" "${PROJECT_SOURCE_DIR}/assets/*")
list(FILTER resources EXCLUDE REGEX "^assets/lecture/")  # An example to copy, not a part.
list(TRANSFORM resources PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE resource_files)
add_custom_command(
  OUTPUT resources.c
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${resources}"
          -DTABLE=RESOURCES -DOUTPUT=resources.c
          -P "${PROJECT_SOURCE_DIR}/cmake/EmbedResources.cmake"
  DEPENDS ${resource_files} "${PROJECT_SOURCE_DIR}/cmake/EmbedResources.cmake"
  COMMENT "Embedding kernel sources, lessons and assets"
  VERBATIM)
target_sources(upsweep_base PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/resources.c")
