# Finds the kernels in the algorithm folders, and compiles them all in one file for each back end.

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     reduce/*.cu fusion/*.cu scan/*.cu move/*.cu tiles/*.cu runs/*.cu)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
list(TRANSFORM sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE files)
set(UPSWEEP_KERNEL_FILES ${files} PARENT_SCOPE)

set(includes "#include \"traced.cuh\"\n")
set(entries "")
foreach(source IN LISTS sources)
  # A namespace for each file, so that each can stand alone with its own helpers.
  string(MAKE_C_IDENTIFIER "${source}" scope)
  string(APPEND includes "namespace RECORDER_NAMESPACE::${scope} {\n#include \"${source}\"\n}\n")
  file(READ "${source}" text)
  string(REGEX MATCHALL "__global__ void[ \n]+[a-z_0-9]+" heads "${text}")
  foreach(head IN LISTS heads)
    string(REGEX MATCH "[a-z_0-9]+$" name "${head}")
    string(APPEND entries "KERNEL_ENTRY(\"${name}\", \"kernels/${source}\", ${scope}::${name}),\n")
  endforeach()
endforeach()
file(CONFIGURE OUTPUT kernel_sources.inc CONTENT "${includes}" @ONLY)
file(CONFIGURE OUTPUT kernel_entries.inc CONTENT "${entries}" @ONLY)

add_library(upsweep_kernels OBJECT recorder/build_cpu.cpp)
target_include_directories(upsweep_kernels PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}"
                           PRIVATE "${CMAKE_CURRENT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}/src")
target_compile_options(upsweep_kernels PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>")

# A block of 1024 threads leaves each 64 registers. Unfused floats agree with the CPU's.
upsweep_fatbin(traced recorder/build_gpu.cu -maxrregcount=64 -fmad=false)
upsweep_fatbin(droppable plain/build_droppable.cu -maxrregcount=64 -fmad=false)
upsweep_fatbin(plain plain/build_plain.cu)
upsweep_embed_fatbins(upsweep_kernels)

# What else `bench` times: the upper rungs, the tuned kernels and CUB.
if(UPSWEEP_HAS_CUDA)
  file(GLOB timed CONFIGURE_DEPENDS rungs/*.cu tuned/*.cu yardstick/*.cu)
  add_library(upsweep_timed_kernels STATIC ${timed})
  target_include_directories(upsweep_timed_kernels PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(upsweep_timed_kernels PUBLIC CUDA::cudart_static)
endif()
