# Windows 10 and later on x86-64, built by zig's clang against the Universal C Runtime. zig gives a
# user's host code the same one, so the two share their heap and their standard streams.

set(HOST_LEAVES_OUT "/posix/(library_span|process_facts)\\.c$")
set(CMAKE_HAVE_LIBC_PTHREAD ON CACHE BOOL "")
include_directories(SYSTEM "${CMAKE_CURRENT_LIST_DIR}/c_library")
add_compile_definitions(_USE_MATH_DEFINES SDL_MAIN_HANDLED)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-include;missing.h>")
