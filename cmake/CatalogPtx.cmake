# upsweep_embed_catalog_ptx(TARGET): compiles the catalog's kernels to PTX with debug information,
# once for each type, and gives TARGET the strings CATALOG_PTX_int and CATALOG_PTX_float.
# PTX is the same for every target system, so a cross build uses the host's compiler too.

set(clangs clang++)
foreach(version RANGE 30 14 -1)
  list(APPEND clangs clang++-${version})
endforeach()
find_program(UPSWEEP_PTX_COMPILER NAMES ${clangs} nvcc PATHS /usr/local/cuda/bin
             NO_CMAKE_FIND_ROOT_PATH DOC "The clang++ or nvcc that makes the catalog's PTX")
if(NOT UPSWEEP_PTX_COMPILER)
  message(FATAL_ERROR "The catalog's kernels need clang or nvcc: install clang, or pass "
                      "-DUPSWEEP_PTX_COMPILER=FILE")
endif()

function(upsweep_embed_catalog_ptx target)
  # As src/compile/commands.c has them for a user's file.
  if(UPSWEEP_PTX_COMPILER MATCHES "nvcc[^/]*$")
    set(flags -x cu -std=c++17 -arch=compute_80 -allow-unsupported-compiler -w -G -fmad=false -ptx)
  else()
    set(flags -x cuda -std=gnu++17 --cuda-gpu-arch=sm_80 --cuda-path=. -nocudainc -nocudalib -w
        -Xclang -target-sdk-version=11.0 -isystem assets/cuda -include cuda_runtime.h
        --cuda-device-only -S -Xclang -target-feature -Xclang +ptx70 -Xclang -fmath-errno
        -O0 -g -fstandalone-debug -ffp-contract=off -fno-verbose-asm)
  endif()
  set(whole "${PROJECT_BINARY_DIR}/kernels/kernel_sources.inc")
  set(script "${PROJECT_SOURCE_DIR}/cmake/EmbedText.cmake")
  foreach(type int float)
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/catalog_${type}")
    add_custom_command(
      OUTPUT "${stem}.c"
      COMMAND "${UPSWEEP_PTX_COMPILER}" ${flags} -DUPSWEEP_TYPE=${type}
              "-I${PROJECT_SOURCE_DIR}/kernels/interpreted" "-I${PROJECT_SOURCE_DIR}/kernels"
              "-I${PROJECT_SOURCE_DIR}/src" "${whole}" -o "${stem}.ptx"
      COMMAND "${CMAKE_COMMAND}" "-DINPUT=${stem}.ptx" -DNAME=CATALOG_PTX_${type}
              "-DOMIT=${PROJECT_SOURCE_DIR}/" "-DOUTPUT=${stem}.c" -P "${script}"
      DEPENDS "${whole}" "${script}" ${UPSWEEP_KERNEL_FILES}
              "${PROJECT_SOURCE_DIR}/kernels/interpreted/traced.cuh"
              "${PROJECT_SOURCE_DIR}/src/trace/event.h"
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
      COMMENT "Compiling the catalog to PTX for ${type}"
      VERBATIM)
    target_sources(${target} PRIVATE "${stem}.c")
    set_source_files_properties("${stem}.c" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  endforeach()
endfunction()
