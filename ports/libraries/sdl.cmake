# SDL2 with windows, events and rendering alone. It installs its own sdl2.pc.

foreach(part AUDIO JOYSTICK HAPTIC HIDAPI SENSOR POWER LOCALE VULKAN SHARED TEST)
  set(SDL_${part} OFF CACHE BOOL "")
endforeach()
set(SDL_STATIC ON CACHE BOOL "")
set(SDL2_DISABLE_INSTALL OFF CACHE BOOL "")
add_subdirectory("${SOURCES}/libsdl2" sdl2)
licence(libsdl2 LICENSE.txt)

library(SDL2_ttf libsdl2-ttf FILES SDL_ttf.c HEADERS SDL_ttf.h USES SDL2-static freetype)
describe(SDL2_ttf 2.24.0 LIBS -lSDL2_ttf REQUIRES sdl2 freetype2)
licence(libsdl2-ttf LICENSE.txt)
