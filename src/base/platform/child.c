#include "base/platform/child.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/array.h"

static int answers;
static void (*report_fault)(ChildFault);

static void on_signal(int number) {
  report_fault(number == SIGALRM || number == SIGPROF  ? CHILD_TIMEOUT
               : number == SIGFPE                      ? CHILD_DIVISION
               : number == SIGSEGV || number == SIGBUS ? CHILD_BAD_ADDRESS
                                                       : CHILD_CRASH);
}

void child_confine(size_t file_bytes) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_bytes, file_bytes});
  signal(SIGXFSZ, SIG_IGN);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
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

void child_begin(void (*on_fault)(ChildFault)) {
  static char stack[1 << 16];
  static const int signals[] = {SIGALRM, SIGPROF, SIGSEGV, SIGBUS,
                                SIGFPE,  SIGILL,  SIGABRT, SIGTRAP};
  answers = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  report_fault = on_fault;
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESETHAND};
  for (int i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], &action, NULL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  prctl(PR_SET_PDEATHSIG, SIGKILL);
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

void child_limit_time(int seconds, bool by_processor_time) {
  setitimer(by_processor_time ? ITIMER_PROF : ITIMER_REAL,
            &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}
