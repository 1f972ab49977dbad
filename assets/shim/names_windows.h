// Comes before a user's file on Windows, and gives its host code the names that forward_windows.h
// binds to the runtime.
#ifndef __CUDA_ARCH__
#pragma redefine_extname malloc upsweep_malloc
#pragma redefine_extname calloc upsweep_calloc
#pragma redefine_extname realloc upsweep_realloc
#pragma redefine_extname free upsweep_free
#pragma redefine_extname fwrite upsweep_fwrite
#pragma redefine_extname _exit upsweep__exit
#pragma redefine_extname _Exit upsweep__Exit

#ifdef __cplusplus
void *operator new[](__SIZE_TYPE__) __asm__("upsweep__Znam");
void operator delete[](void *) noexcept __asm__("upsweep__ZdaPv");
void operator delete[](void *, __SIZE_TYPE__) noexcept __asm__("upsweep__ZdaPvm");
void operator delete(void *) noexcept __asm__("upsweep__ZdlPv");
void operator delete(void *, __SIZE_TYPE__) noexcept __asm__("upsweep__ZdlPvm");
#endif
#endif
