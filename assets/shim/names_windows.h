// Comes before a user's file on Windows, and gives its host code the names that forward_windows.h
// binds to the runtime.
#pragma clang system_header
#if !defined(__CUDA_ARCH__) && !defined(UPSWEEP_SHIM)
#ifdef __cplusplus
extern "C" {
#endif
struct _iobuf;
void *malloc(__SIZE_TYPE__) __asm__("upsweep_malloc");
void *calloc(__SIZE_TYPE__, __SIZE_TYPE__) __asm__("upsweep_calloc");
void *realloc(void *, __SIZE_TYPE__) __asm__("upsweep_realloc");
void free(void *) __asm__("upsweep_free");
__SIZE_TYPE__ fwrite(const void *, __SIZE_TYPE__, __SIZE_TYPE__,
                     struct _iobuf *) __asm__("upsweep_fwrite");
__attribute__((noreturn, nothrow)) void _exit(int) __asm__("upsweep__exit");
__attribute__((noreturn, nothrow)) void _Exit(int) __asm__("upsweep__Exit");
#ifdef __cplusplus
}

void *operator new[](__SIZE_TYPE__) __asm__("upsweep__Znam");
void operator delete[](void *) noexcept __asm__("upsweep__ZdaPv");
void operator delete[](void *, __SIZE_TYPE__) noexcept __asm__("upsweep__ZdaPvm");
void operator delete(void *) noexcept __asm__("upsweep__ZdlPv");
void operator delete(void *, __SIZE_TYPE__) noexcept __asm__("upsweep__ZdlPvm");
#endif
#endif
