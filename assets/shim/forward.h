// Linked into the library of a user's host code. Each call of the runtime is bound, as the library
// is loaded, to the function that the loading program names. Nothing stands between the two, so the
// runtime sees its caller's return address.

// Weak, since every other name must be defined when the library is linked.
extern void *upsweep_runtime_entry(int call) __attribute__((weak));

// Each name is weak, so that the user's own definition wins, and hidden, so that a name such as
// malloc is replaced for the user's code alone. gcc's ifunc attribute cannot be weak.
// clang-format off
#define FORWARD(name, call)                                                                   \
  __attribute__((used)) static void *find_##name(void) { return upsweep_runtime_entry(call); } \
  __asm__(".weak " #name "\n.hidden " #name "\n"                                              \
          ".type " #name ", %gnu_indirect_function\n.set " #name ", find_" #name);
// clang-format on
#define MODULE(number)
#include "list.h"
#undef FORWARD
#undef MODULE
