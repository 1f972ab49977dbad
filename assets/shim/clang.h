// Tells the runtime the number of each module from clang, and which variables are __managed__.

typedef __SIZE_TYPE__ size_t;

extern void **register_module(long number) __asm__("upsweep___cudaRegisterFatBinary");
extern void register_variable(void **, char *, char *, const char *, int, size_t, int,
                              int) __asm__("upsweep___cudaRegisterVar");
extern void register_managed(void **handle, void *storage, const char *name,
                             size_t size) __asm__("__upsweep_register_managed")
    __attribute__((weak));

struct FatBinary {
  int magic, version;
  const char *contents;  // The module's number, and a line end.
};

void **__cudaRegisterFatBinary(const struct FatBinary *binary) {
  long number = 0;
  for (const char *at = binary->contents; *at != '\n'; at++) number = 10 * number + *at - '0';
  return register_module(number);
}

#ifndef _WIN32
// host_defines.h puts __managed__ variables in this section, and the linker marks its ends.
extern char __start_upsweep_managed[] __attribute__((weak, visibility("hidden")));
extern char __stop_upsweep_managed[] __attribute__((weak, visibility("hidden")));
// The shim is linked last, so this fills the last variable's page.
static char last_page __attribute__((used, section("upsweep_managed"), aligned(4096)));
#endif

void __cudaRegisterVar(void **handle, char *storage, char *address, const char *name, int is_extern,
                       size_t size, int is_constant, int is_global) {
  if (storage >= __start_upsweep_managed && storage < __stop_upsweep_managed)
    register_managed(handle, storage, name, size);
  else
    register_variable(handle, storage, address, name, is_extern, size, is_constant, is_global);
}
