# The browser: WebAssembly, made by Emscripten. docs/browser-port.md says how it works.

set(HOST_HAS_SDL OFF)
set(HOST_TRIMS_FONTS ON)
set(HOST_LEAVES_OUT "/app/desktop\\.c$|/app/platform/events\\.c$|/event_wait\\.c$")
string(APPEND HOST_LEAVES_OUT "|/platform/posix/(child|library_span|process_facts|traps|unset_pages)\\.c$")

set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_HAVE_LIBC_PTHREAD ON CACHE BOOL "")
add_compile_options(-msimd128 -Wno-unterminated-string-initialization)
# src/base/platform/web/thread.c gives each of its threads a copy of this section.
set(thread_own "__attribute__((section(\"thread_own\")))")
add_compile_options("-D_Thread_local=${thread_own}" "-D__thread=${thread_own}")
