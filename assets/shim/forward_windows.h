// forward.h for a DLL, which cannot bind a call as it is loaded. Each call goes to a stub that
// finds the runtime's function and jumps to it, so the runtime still sees its caller's return
// address.

__declspec(dllimport) void *GetModuleHandleA(const char *name);
__declspec(dllimport) void *GetProcAddress(void *module, const char *name);

void *upsweep_find(int call) {
  static void *found[1024];
  if (!found[call]) {
    void *(*entry)(int) = GetProcAddress(GetModuleHandleA(0), "upsweep_runtime_entry");
    found[call] = entry(call);
  }
  return found[call];
}

// The call's number is in eax. The registers that hold arguments are kept.
__asm__(
    ".text\nupsweep_forward:\n"
    "push %rcx; push %rdx; push %r8; push %r9; sub $72, %rsp\n"
    "movq %xmm0, 32(%rsp); movq %xmm1, 40(%rsp); movq %xmm2, 48(%rsp); movq %xmm3, 56(%rsp)\n"
    "mov %eax, %ecx; call upsweep_find\n"
    "movq 32(%rsp), %xmm0; movq 40(%rsp), %xmm1; movq 48(%rsp), %xmm2; movq 56(%rsp), %xmm3\n"
    "add $72, %rsp; pop %r9; pop %r8; pop %rdx; pop %rcx; jmp *%rax\n");

// The linker would take these from the C and C++ libraries. names_windows.h gives the user's code
// the new names.
#define malloc upsweep_malloc
#define calloc upsweep_calloc
#define realloc upsweep_realloc
#define free upsweep_free
#define _exit upsweep__exit
#define _Exit upsweep__Exit
#define _Znam upsweep__Znam
#define _ZdaPv upsweep__ZdaPv
#define _ZdaPvm upsweep__ZdaPvm
#define _ZdlPv upsweep__ZdlPv
#define _ZdlPvm upsweep__ZdlPvm

// Each is weak, so that the user's own definition wins.
#define STUB(name, call) \
  __asm__(".text\n.weak " #name "\n" #name ": mov $" #call ", %eax; jmp upsweep_forward\n");
#define FORWARD(name, call) STUB(name, call)
#define MODULE(number)
#include "list.h"
#undef FORWARD
#undef MODULE

// The linker sorts these by what follows the $, around the __managed__ variables.
static char __start_upsweep_managed[1] __attribute__((section(".managed$a"), aligned(4096)));
static char __stop_upsweep_managed[1] __attribute__((section(".managed$z"), aligned(4096)));
