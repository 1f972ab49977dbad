# macOS on Apple Silicon, built by zig's clang. SDL_FRAMEWORKS is the folder with SDL's frameworks.

set(HOST_HAS_SDL OFF)  # Not by pkg-config.
set(CMAKE_HAVE_LIBC_PTHREAD ON CACHE BOOL "")
add_compile_definitions(_XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
# Fibers use ucontext, which Apple keeps but marks as deprecated.
add_compile_options("-F${SDL_FRAMEWORKS}" -Wno-deprecated-declarations)
foreach(name SDL2 SDL2_ttf)
  set(framework "${SDL_FRAMEWORKS}/${name}.framework")
  # A wheel holds no links, and a framework is found through these two.
  file(CREATE_LINK Versions/A/Headers "${framework}/Headers" SYMBOLIC)
  file(CREATE_LINK Versions/A/${name} "${framework}/${name}" SYMBOLIC)
  include_directories(SYSTEM "${framework}/Headers")
endforeach()
