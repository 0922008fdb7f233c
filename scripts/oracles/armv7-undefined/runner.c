/* Reads 16-byte slots of code from standard input, and runs each until the first signal. Prints 1 for a slot whose
   first instruction raised SIGILL, and 0 otherwise. The argument is 1 for Thumb code. */
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <ucontext.h>

enum { SLOT_SIZE = 16, MAX_CODE_SIZE = 1 << 24, UNMAPPED_ADDRESS = 0x70000000, USER_MODE = 0x10, THUMB_BIT = 0x20 };

static unsigned long slot;
static int thumb;
static sigjmp_buf next_slot;

static void enter_slot(int signal, siginfo_t *info, void *context) {
  mcontext_t *registers = &((ucontext_t *)context)->uc_mcontext;
  for (int number = 0; number < 15; number++) (&registers->arm_r0)[number] = UNMAPPED_ADDRESS;
  registers->arm_pc = slot;
  registers->arm_cpsr = USER_MODE | (thumb ? THUMB_BIT : 0);
}

static void leave_slot(int signal, siginfo_t *info, void *context) {
  putchar('0' + (signal == SIGILL && ((ucontext_t *)context)->uc_mcontext.arm_pc == slot));
  siglongjmp(next_slot, 1);
}

/* A slot that branches to itself is still running at two successive ticks. */
static void check_timeout(int signal, siginfo_t *info, void *context) {
  static unsigned long previous_slot;
  if (previous_slot == slot) leave_slot(signal, info, context);
  previous_slot = slot;
}

static void set_handler(int signal, void (*handler)(int, siginfo_t *, void *)) {
  sigaction(signal, &(struct sigaction){.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK}, NULL);
}

int main(int argc, char **argv) {
  static char signal_stack[1 << 16];
  char *code = mmap(NULL, MAX_CODE_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  unsigned long end = (unsigned long)code + fread(code, 1, MAX_CODE_SIZE, stdin);
  mprotect(code, MAX_CODE_SIZE, PROT_READ | PROT_EXEC);
  thumb = atoi(argv[1]);
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
  set_handler(SIGUSR1, enter_slot);
  set_handler(SIGVTALRM, check_timeout);
  static const int endings[] = {SIGILL, SIGSEGV, SIGBUS, SIGTRAP};
  for (int index = 0; index < 4; index++) set_handler(endings[index], leave_slot);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){{0, 200000}, {0, 200000}}, NULL);
  for (slot = (unsigned long)code; slot < end; slot += SLOT_SIZE) {
    if (!sigsetjmp(next_slot, 1)) raise(SIGUSR1);
  }
  return 0;
}
