#include "base/platform/console.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>

#include "base/platform/windows/system.h"

static UINT earlier_code_page;
static void (*handle_stop)(int signal);

static HANDLE handle_of(FILE *stream) {
  return (HANDLE)_get_osfhandle(_fileno(stream));
}

static void restore_code_page(void) {
  if (earlier_code_page) SetConsoleOutputCP(earlier_code_page);
}

bool console_open(void) {
  DWORD mode, sharers[2];
  // Started from the desktop, it gets a console of its own that nobody wants to see.
  if (GetConsoleProcessList(sharers, 2) == 1 && __argc == 1) FreeConsole();
  for (int stream = 0; stream <= 2; stream++) _setmode(stream, _O_BINARY);
  earlier_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  atexit(restore_code_page);
  FILE *outputs[] = {stdout, stderr};
  for (int i = 0; i < 2; i++)
    if (GetConsoleMode(handle_of(outputs[i]), &mode))
      SetConsoleMode(handle_of(outputs[i]), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  return true;
}

bool console_is_terminal(FILE *stream) {
  DWORD mode;
  return GetConsoleMode(handle_of(stream), &mode);
}

int console_columns(void) {
  CONSOLE_SCREEN_BUFFER_INFO screen;
  if (!GetConsoleScreenBufferInfo(handle_of(stdout), &screen)) return 0;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

// A console gives nothing until a whole line has been typed.
static bool has_typed_line(HANDLE input) {
  INPUT_RECORD events[1024];
  DWORD count = 0;
  PeekConsoleInputW(input, events, ARRAYSIZE(events), &count);
  for (DWORD i = 0; i < count; i++)
    if (events[i].EventType == KEY_EVENT && events[i].Event.KeyEvent.bKeyDown &&
        events[i].Event.KeyEvent.uChar.UnicodeChar == '\r')
      return true;
  return false;
}

int console_read_ready(char *bytes, int most) {
  HANDLE input = handle_of(stdin);
  DWORD size = 0;
  if (console_is_terminal(stdin) && !has_typed_line(input)) return 0;
  if (GetFileType(input) == FILE_TYPE_PIPE && PeekNamedPipe(input, NULL, 0, NULL, &size, NULL) &&
      !size)
    return 0;
  return ReadFile(input, bytes, (DWORD)most, &size, NULL) && size ? (int)size : -1;
}

static BOOL WINAPI on_stop(DWORD kind) {
  handle_stop(kind == CTRL_C_EVENT ? SIGINT : SIGTERM);
  return TRUE;
}

void console_catch_stops(void (*handler)(int signal)) {
  handle_stop = handler;
  SetConsoleCtrlHandler(on_stop, TRUE);
}

void console_release_stops(void) {
  SetConsoleCtrlHandler(on_stop, FALSE);
}

void console_end_by(int signal) {
  (void)signal;
  restore_code_page();
  ExitProcess(STATUS_CONTROL_C_EXIT);
}
