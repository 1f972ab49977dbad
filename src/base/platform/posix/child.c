#include "base/platform/child.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

static int answers;

void child_confine(size_t file_bytes) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_bytes, file_bytes});
  signal(SIGXFSZ, SIG_IGN);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

#ifdef __SANITIZE_ADDRESS__
// A confined child runs a user's code, whose leaks are not ours.
// NOLINTBEGIN(bugprone-reserved-identifier)
int __lsan_is_turned_off(void);
int __lsan_is_turned_off(void) {
  int parent_death_signal = 0;
  prctl(PR_GET_PDEATHSIG, &parent_death_signal);
  return parent_death_signal != 0;
}
// NOLINTEND(bugprone-reserved-identifier)
#endif

void child_begin(void) {
  answers = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

bool child_answer(const void *bytes, size_t size) {
  for (const char *at = bytes; size;) {
    ssize_t sent = write(answers, at, size);
    if (sent <= 0) return false;
    at += sent;
    size -= (size_t)sent;
  }
  return true;
}

// AddressSanitizer reserves far more addresses than it uses.
void child_limit_memory(size_t bytes) {
#ifdef __SANITIZE_ADDRESS__
  (void)bytes;
#else
  setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes});
#endif
}
