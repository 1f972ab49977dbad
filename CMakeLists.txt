cmake_minimum_required(VERSION 3.22)
project(upsweep VERSION 0.1.0 LANGUAGES C CXX)

option(UPSWEEP_CUDA "Build the CUDA back end when a CUDA Toolkit is found" ON)
option(UPSWEEP_TESTS "Build the tests when cmocka is found" ON)
option(UPSWEEP_WERROR "Treat compiler warnings as errors" OFF)
option(UPSWEEP_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(UPSWEEP_FUZZ "The same, and build the libFuzzer programs; needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Compilers)
include(Host)
include(Cuda)
include(Dependencies)
include(Fonts)
include(Layers)

# In the order of their includes: a layer sees only the layers that it links.
set(UPSWEEP_LAYERS src/base src/trace src/input src/compile src/options src/ptx src/interpreter
    kernels src/device src/catalog src/analysis src/runtime src/program src/cost src/check src/bench
    src/figure src/paint src/lesson src/exercise src/export src/marking
    src/editor src/app src/cli)
foreach(directory IN LISTS UPSWEEP_LAYERS)
  add_subdirectory(${directory})
endforeach()

if(NOT UPSWEEP_HOST STREQUAL "posix")
  include(ports/${UPSWEEP_HOST}/program.cmake)
  return()
endif()

include(Install)

if(UPSWEEP_TESTS AND CMOCKA_FOUND)
  enable_testing()
  add_subdirectory(tests)
endif()
