// Tells the runtime the number of each module from nvcc, in place of its fat binary.

extern void **register_module(long number) __asm__("__cudaRegisterFatBinary");
extern void end_module(void **handle) __asm__("__cudaRegisterFatBinaryEnd");

// The second serves relocatable device code, whose modules leave this to the device linker.
#define MODULE(number)                                             \
  void **upsweep_register_##number(void *binary) {                 \
    return register_module(number);                                \
  }                                                                \
  void upsweep_link_##number(void (*register_contents)(void **)) { \
    void **handle = register_module(number);                       \
    register_contents(handle);                                     \
    end_module(handle);                                            \
  }
#define FORWARD(name, call)
#include "list.h"
