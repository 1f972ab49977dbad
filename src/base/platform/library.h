// Functions of a shared library that is loaded while the program runs. It stays loaded.
#pragma once

#include <stdint.h>

#include "base/error.h"

#ifdef _WIN32
#define LIBRARY_CUDA_DRIVER "nvcuda.dll"
#define LIBRARY_EXPORT __declspec(dllexport)
#else
#define LIBRARY_CUDA_DRIVER "libcuda.so.1"
#define LIBRARY_EXPORT  // Marks a function of ours that a library may call.
#endif

typedef void (*LibraryFunction)(void);

// NULL on failure. Cast the result to the function's real type.
LibraryFunction library_function(const char *library, const char *name, Error *error);
bool library_load(const char *library, Error *error);

// The addresses that a library lies between, by the path that it was loaded with. It is known while
// the library's constructors run. Both are 0 if it is not loaded.
typedef struct {
  uint64_t start, end;
} LibrarySpan;

LibrarySpan library_span(const char *library);
// The exported function, of any library, that holds this address; "" if there is none.
const char *library_function_name(uint64_t address);
