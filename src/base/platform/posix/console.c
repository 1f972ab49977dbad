#include "base/platform/console.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/array.h"

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
static struct sigaction earlier[COUNT_OF(STOP_SIGNALS)];

bool console_open(void) {
  signal(SIGXFSZ, SIG_IGN);
  // Read-only, so that writing to it still fails.
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0) return false;
  return true;
}

bool console_is_terminal(FILE *stream) {
  return isatty(fileno(stream));
}

int console_columns(void) {
  struct winsize size;
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

int console_read_ready(char *bytes, int most) {
  if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) <= 0) return 0;
  ssize_t size = read(STDIN_FILENO, bytes, (size_t)most);
  return size > 0 ? (int)size : -1;
}

void console_catch_stops(void (*handler)(int signal)) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
  for (int i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
    sigaction(STOP_SIGNALS[i], NULL, &earlier[i]);
    if (earlier[i].sa_handler != SIG_IGN) sigaction(STOP_SIGNALS[i], &action, NULL);
  }
}

void console_release_stops(void) {
  for (int i = 0; i < COUNT_OF(STOP_SIGNALS); i++) sigaction(STOP_SIGNALS[i], &earlier[i], NULL);
}

void console_end_by(int signal) {
  sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
  raise(signal);
}
