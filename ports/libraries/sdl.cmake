# SDL2 with windows, events and rendering alone.

foreach(part AUDIO JOYSTICK HAPTIC HIDAPI SENSOR POWER LOCALE VULKAN SHARED TEST)
  set(SDL_${part} OFF CACHE BOOL "")
endforeach()
# For each processor flag that SDL tries, zig would build its whole C library again.
if(WIN32)
  set(SDL_ASSEMBLY OFF CACHE BOOL "")
endif()
set(SDL_STATIC ON CACHE BOOL "")
set(SDL2_DISABLE_INSTALL OFF CACHE BOOL "")
add_subdirectory("${SOURCES}/libsdl2" sdl2)
# In place of SDL's own file, which takes over main() and asks for a program with no console.
get_directory_property(system_libraries DIRECTORY "${SOURCES}/libsdl2" DEFINITION EXTRA_LIBS)
list(TRANSFORM system_libraries PREPEND -l)
describe(sdl2 2.32.4 LIBS -lSDL2 ${system_libraries}
         CFLAGS "-I\${prefix}/include/SDL2" -DSDL_MAIN_HANDLED)
licence(libsdl2 LICENSE.txt)

library(SDL2_ttf libsdl2-ttf FILES SDL_ttf.c HEADERS SDL_ttf.h USES SDL2-static freetype)
describe(SDL2_ttf 2.24.0 LIBS -lSDL2_ttf REQUIRES sdl2 freetype2)
licence(libsdl2-ttf LICENSE.txt)
