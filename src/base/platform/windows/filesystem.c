#include "base/platform/filesystem.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/platform/clock.h"
#include "base/platform/windows/system.h"
#include "base/text.h"

enum { LONGEST_PATH = 4096, SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

static HANDLE look_at(const char *path) {
  return CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

PathKind path_kind(const char *path) {
  HANDLE file = look_at(path);
  if (file == INVALID_HANDLE_VALUE)
    return GetFileAttributesA(path) == INVALID_FILE_ATTRIBUTES && !system_failed() &&
                   errno != EACCES
               ? PATH_ABSENT
               : PATH_OTHER;
  BY_HANDLE_FILE_INFORMATION facts;
  bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts);
  CloseHandle(file);
  if (!is_on_disk) return PATH_OTHER;
  return facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

static int64_t joined(DWORD high, DWORD low) {
  return (int64_t)((uint64_t)high << 32 | low);
}

PathStamp path_stamp(const char *path) {
  static const int64_t TICKS_A_SECOND = 10000000, SECONDS_TO_1970 = 11644473600;
  HANDLE file = look_at(path);
  BY_HANDLE_FILE_INFORMATION facts;
  bool is_known = GetFileInformationByHandle(file, &facts);
  if (file != INVALID_HANDLE_VALUE) CloseHandle(file);
  if (!is_known) return (PathStamp){0};
  int64_t ticks = joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
  return (PathStamp){joined(facts.nFileIndexHigh, facts.nFileIndexLow),
                     joined(facts.nFileSizeHigh, facts.nFileSizeLow),
                     ticks / TICKS_A_SECOND - SECONDS_TO_1970, ticks % TICKS_A_SECOND * 100};
}

const char *path_absolute(Arena *arena, const char *path) {
  bool is_input = text_equal(path, PATH_OF_STANDARD_INPUT);
  HANDLE file = is_input ? GetStdHandle(STD_INPUT_HANDLE) : look_at(path);
  char absolute[LONGEST_PATH];
  DWORD length = file == INVALID_HANDLE_VALUE
                     ? 0
                     : GetFinalPathNameByHandleA(file, absolute, sizeof absolute, 0);
  if (!length) system_failed();
  if (!is_input && file != INVALID_HANDLE_VALUE) CloseHandle(file);
  if (!length || length >= sizeof absolute) return NULL;
  const char *plain = system_path(arena, absolute);
  if (text_starts_with(plain, "//?/UNC/"))
    return arena_printf(arena, "/%s", plain + strlen("//?/UNC"));
  return text_starts_with(plain, "//?/") ? plain + strlen("//?/") : plain;
}

bool path_rename(const char *from, const char *to) {
  return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) || system_failed();
}

bool path_replace(const char *from, const char *to) {
  if (path_kind(to) != PATH_FILE) return path_rename(from, to);
  return ReplaceFileA(to, from, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL) ||
         path_rename(from, to);
}

const char *path_behind_links(Arena *arena, const char *path) {
  DWORD attributes = GetFileAttributesA(path);
  bool is_link = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
  return is_link ? path_absolute(arena, path) : path;
}

bool path_remove(const char *path) {
  return DeleteFileA(path) || RemoveDirectoryA(path) || system_failed();
}

// A drive or a share cannot be made, but it is there.
bool folder_make(const char *path) {
  bool is_server = text_starts_with(path, "//") && !strchr(path + 2, '/');
  return is_server || path_kind(path) != PATH_ABSENT || CreateDirectoryA(path, NULL) ||
         GetLastError() == ERROR_ALREADY_EXISTS || system_failed();
}

// The narrow search cuts a name at 260 bytes, which 87 Chinese characters pass.
NameArray folder_list(Arena *arena, const char *path) {
  NameArray names = {0};
  WCHAR pattern[LONGEST_PATH] = L"";
  MultiByteToWideChar(CP_UTF8, 0, arena_printf(arena, "%s/*", path), -1, pattern, LONGEST_PATH - 1);
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileW(pattern, &entry);
  if (search == INVALID_HANDLE_VALUE) return names;
  do {
    char name[LONGEST_PATH];
    WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL);
    if (!text_equal(name, ".") && !text_equal(name, ".."))
      ARRAY_PUSH(arena, names, arena_strdup(arena, name));
  } while (FindNextFileW(search, &entry));
  FindClose(search);
  return names;
}

// Each user has a temporary folder of their own.
const char *folder_make_temporary(Arena *arena, const char *prefix, Error *error) {
  static atomic_uint made;
  char parent[LONGEST_PATH] = "";
  GetTempPathA(sizeof parent, parent);
  for (;;) {
    const char *folder = arena_printf(arena, "%s%s-%lu-%u", system_path(arena, parent), prefix,
                                      GetCurrentProcessId(), atomic_fetch_add(&made, 1));
    if (CreateDirectoryA(folder, NULL)) return folder;
    if (system_failed() || errno == EEXIST) continue;
    error_set(error, ERROR_MACHINE, "cannot make %s: %s", folder, strerror(errno));
    return NULL;
  }
}

void folder_remove(const char *path) {
  DWORD attributes = GetFileAttributesA(path);
  if (attributes & FILE_ATTRIBUTE_DIRECTORY && !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
    Arena *arena = arena_new();
    NameArray names = folder_list(arena, path);
    for (int i = 0; i < names.count; i++)
      folder_remove(arena_printf(arena, "%s/%s", path, names.items[i]));
    arena_free(arena);
  }
  path_remove(path);
}

// fopen would keep other programs from renaming or removing the file while it is open.
static int descriptor_of(const char *path, DWORD access, DWORD making) {
  HANDLE file = CreateFileA(path, access, SHARE_ALL, NULL, making, FILE_ATTRIBUTE_NORMAL, NULL);
  if (file != INVALID_HANDLE_VALUE) return _open_osfhandle((intptr_t)file, _O_BINARY);
  system_failed();
  int cause = errno;
  errno = path_kind(path) == PATH_FOLDER ? EISDIR : cause;
  return -1;
}

static FILE *stream_of(const char *path, const char *mode, DWORD making) {
  DWORD access = text_equal(mode, "rb") ? GENERIC_READ : GENERIC_READ | GENERIC_WRITE;
  int descriptor = descriptor_of(path, access, making);
  return descriptor < 0 ? NULL : _fdopen(descriptor, mode);
}

FILE *stream_open(const char *path) {
  return stream_of(path, "rb", OPEN_EXISTING);
}

FILE *stream_create(const char *path) {
  return stream_of(path, "w+b", CREATE_NEW);
}

FILE *stream_replace(const char *path) {
  return stream_of(path, "wb", CREATE_ALWAYS);
}

FILE *stream_update(const char *path) {
  return stream_of(path, "r+b", OPEN_EXISTING);
}

FILE *stream_take_output(const char *path) {
  int descriptor = descriptor_of(path, GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING);
  return descriptor >= 0 && _dup2(descriptor, _fileno(stdout)) == 0 ? stdout : NULL;
}

long stream_read_until(char **line, size_t *size, int end, FILE *stream) {
  size_t length = 0;
  for (int byte = !end; byte != end && (byte = getc(stream)) != EOF;) {
    if (!*line || length + 2 > *size) {
      char *larger = realloc(*line, 2 * length + 128);
      if (!larger) return -1;
      *line = larger;
      *size = 2 * length + 128;
    }
    (*line)[length++] = (char)byte;
    (*line)[length] = '\0';
  }
  return length ? (long)length : -1;
}

// A lock of Windows also keeps out readers, so it is on a byte far past the end.
FILE *stream_lock(const char *path, double patience_seconds) {
  HANDLE file = CreateFileA(path, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, NULL, OPEN_ALWAYS,
                            FILE_ATTRIBUTE_NORMAL, NULL);
  if (file == INVALID_HANDLE_VALUE) {
    system_failed();
    return NULL;
  }
  double deadline = clock_seconds() + patience_seconds;
  while (!LockFile(file, 0, MAXLONG, 1, 0) && GetLastError() == ERROR_LOCK_VIOLATION) {
    if (clock_seconds() > deadline) {
      CloseHandle(file);
      errno = EWOULDBLOCK;
      return NULL;
    }
    clock_sleep(0.003);
  }
  return _fdopen(_open_osfhandle((intptr_t)file, _O_BINARY | _O_APPEND), "a+b");
}
