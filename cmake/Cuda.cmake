# The search for a CUDA Toolkit, and the catalog's GPU code. That code is the same on every system,
# so a build for Windows takes it from the host's nvcc. UPSWEEP_HAS_CUDA says that NVIDIA's runtime
# can be linked too, which only `bench` needs.

set(UPSWEEP_HAS_CUDA OFF)
set(UPSWEEP_CUDA_VERSION 0)
if(UPSWEEP_CUDA)
  find_program(UPSWEEP_NVCC NAMES ${CMAKE_CUDA_COMPILER} $ENV{CUDACXX} nvcc NO_CMAKE_FIND_ROOT_PATH)
endif()
if(UPSWEEP_CUDA AND UPSWEEP_NVCC)
  execute_process(COMMAND "${UPSWEEP_NVCC}" --version OUTPUT_VARIABLE banner)
  string(REGEX MATCH "release ([0-9]+)\\.([0-9]+)" release "${banner}")
  math(EXPR UPSWEEP_CUDA_VERSION "${CMAKE_MATCH_1} * 1000 + ${CMAKE_MATCH_2} * 10")
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    # Code for 8.0 also runs on 8.6 and 8.9. The driver compiles the PTX for any other GPU.
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80)
    if(UPSWEEP_CUDA_VERSION GREATER_EQUAL 11080)
      set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
    endif()
    if(UPSWEEP_CUDA_VERSION GREATER_EQUAL 12080)
      list(APPEND CMAKE_CUDA_ARCHITECTURES 100-real 120-real)
    endif()
  endif()
  if(NOT CMAKE_CROSSCOMPILING)
    set(CMAKE_CUDA_COMPILER "${UPSWEEP_NVCC}")
    set(CMAKE_CUDA_STANDARD 17)
    set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
    enable_language(CUDA)
    find_package(CUDAToolkit REQUIRED)
    set(UPSWEEP_HAS_CUDA ON)
  endif()
else()
  message(STATUS "Building without CUDA: kernels will run on the CPU back end")
endif()

# upsweep_fatbin(NAME SOURCE [FLAG...]): makes NAME.fatbin, with code for each architecture, and
# adds it to FATBINS.
function(upsweep_fatbin name source)
  if(NOT UPSWEEP_CUDA_VERSION)
    return()
  endif()
  set(flags ${ARGN} $<$<BOOL:${UPSWEEP_WERROR}>:-Werror=all-warnings>)
  foreach(architecture IN LISTS CMAKE_CUDA_ARCHITECTURES)
    if(NOT architecture MATCHES "^([0-9]+[a-z]?)(-real|-virtual)?$")
      list(APPEND flags -arch=${architecture})
      continue()
    endif()
    if(NOT CMAKE_MATCH_2 STREQUAL "-virtual")
      list(APPEND flags -gencode=arch=compute_${CMAKE_MATCH_1},code=sm_${CMAKE_MATCH_1})
    endif()
    if(NOT CMAKE_MATCH_2 STREQUAL "-real")
      list(APPEND flags -gencode=arch=compute_${CMAKE_MATCH_1},code=compute_${CMAKE_MATCH_1})
    endif()
  endforeach()
  set(fatbin "${CMAKE_CURRENT_BINARY_DIR}/${name}.fatbin")
  add_custom_command(
    OUTPUT "${fatbin}"
    COMMAND "${UPSWEEP_NVCC}" -std=c++17 -O3 -fatbin -Xfatbin=-compress-all ${flags}
            "-I${CMAKE_CURRENT_SOURCE_DIR}" "-I${CMAKE_CURRENT_BINARY_DIR}"
            "-I${PROJECT_SOURCE_DIR}/src" -MMD -MF "${fatbin}.d"
            "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o "${fatbin}"
    DEPFILE "${fatbin}.d"
    COMMENT "Compiling the catalog for the GPU, ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  set(FATBINS ${FATBINS} ${name}.fatbin PARENT_SCOPE)
endfunction()

# Gives TARGET the table FATBINS, which is empty without CUDA.
function(upsweep_embed_fatbins target)
  set(script "${PROJECT_SOURCE_DIR}/cmake/EmbedResources.cmake")
  list(TRANSFORM FATBINS PREPEND "${CMAKE_CURRENT_BINARY_DIR}/" OUTPUT_VARIABLE files)
  add_custom_command(
    OUTPUT fatbins.c
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${CMAKE_CURRENT_BINARY_DIR}" "-DFILES=${FATBINS}"
            -DTABLE=FATBINS -DOUTPUT=fatbins.c -P "${script}"
    DEPENDS ${files} "${script}"
    COMMENT "Embedding the GPU code"
    VERBATIM)
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/fatbins.c")
endfunction()
