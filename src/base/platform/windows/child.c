#include "base/platform/child.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/platform/windows/system.h"

static HANDLE answers;

// The parent's job object ends the child with it. Windows has no limit on a file's size.
void child_confine(size_t file_bytes) {
  (void)file_bytes;
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  _set_abort_behavior(0, _WRITE_ABORT_MSG | _CALL_REPORTFAULT);
  _set_error_mode(_OUT_TO_STDERR);
  for (int stream = 0; stream <= 2; stream++) _setmode(stream, _O_BINARY);
}

void child_begin(void) {
  answers = (HANDLE)_get_osfhandle(_dup(_fileno(stdout)));
  _dup2(_fileno(stderr), _fileno(stdout));
}

bool child_answer(const void *bytes, size_t size) {
  DWORD sent = 0;
  return !size || (WriteFile(answers, bytes, (DWORD)size, &sent, NULL) && sent == size);
}

void child_limit_memory(size_t bytes) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
      .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY,
      .ProcessMemoryLimit = bytes};
  HANDLE job = CreateJobObjectA(NULL, NULL);
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, GetCurrentProcess());
}
