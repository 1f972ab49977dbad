// On X11, SDL ends its own wait by a message to the window, over a second connection. If the window
// is destroyed before a busy server has come to that message, Xlib ends the program, and SDL does
// not say when it has arrived. Waiting on the connection here means that none is ever sent.
#include "app/platform/event_wait.h"

#if defined(SDL_VIDEO_DRIVER_X11) && defined(__linux__)

#include <SDL_syswm.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

static int server = -1, interrupts[2];

void event_wait_open(SDL_Window *window) {
  SDL_SysWMinfo system;
  SDL_VERSION(&system.version);
  if (SDL_GetWindowWMInfo(window, &system) && system.subsystem == SDL_SYSWM_X11 &&
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, interrupts) == 0)
    server = ConnectionNumber(system.info.x11.display);
}

void event_wait_close(void) {
  for (int i = 0; server >= 0 && i < 2; i++) close(interrupts[i]);
  server = -1;
}

void event_wait(int milliseconds) {
  if (server < 0) {
    SDL_WaitEventTimeout(NULL, milliseconds);
    return;
  }
  for (char bytes[64]; recv(interrupts[0], bytes, sizeof bytes, 0) > 0;) continue;
  SDL_PumpEvents();
  if (!SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT))
    poll((struct pollfd[]){{server, POLLIN, 0}, {interrupts[0], POLLIN, 0}}, 2, milliseconds);
}

void event_wait_interrupt(void) {
  if (server >= 0) send(interrupts[1], "", 1, 0);
}

#else

void event_wait_open(SDL_Window *window) {
  (void)window;
}

void event_wait_close(void) {}

void event_wait(int milliseconds) {
  SDL_WaitEventTimeout(NULL, milliseconds);
}

void event_wait_interrupt(void) {}

#endif
