/* Runs samples on a real processor. It reads frames from standard input and writes each back as the sample left it.

   Returning from a signal handler loads every register at once, and the next signal saves them all, so one handler
   on a stack of its own both starts a sample and sees how it ended. */
#define _GNU_SOURCE
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#define COUNT(array) (int)(sizeof(array) / sizeof(*(array)))

/* The compiler's command line gives PAGE_BYTES, SLOTS, TRAP_FILL and the addresses. */
static struct {
  uint8_t slots[SLOTS][16];
  uint32_t signal;
  uint8_t stack[PAGE_BYTES], data[PAGE_BYTES], code[DATA_PAGE - CODE];
} frame;

static int loading, slot;

static void exchange(void *live, void *framed, size_t size) {
  loading ? memcpy(live, framed, size) : memcpy(framed, live, size);
}

static void whole(void *live, size_t size) { exchange(live, frame.slots[slot++], size); }

static void field(void *live, int offset, int bits) {
  uint32_t word, mask = ((1u << bits) - 1) << offset;
  memcpy(&word, live, 4);
  uint32_t value = (word & mask) >> offset;
  whole(&value, 4);
  word = (word & ~mask) | value << offset;
  memcpy(live, &word, 4);
}

#include "registers.h"

static void exchange_state(ucontext_t *context, int load) {
  loading = load;
  slot = 0;
  exchange_registers(context);
  exchange((void *)STACK_PAGE, frame.stack, PAGE_BYTES);
  exchange((void *)DATA_PAGE, frame.data, PAGE_BYTES);
}

static void protect_code(int access) { mprotect((void *)(STACK_PAGE + PAGE_BYTES), PAGE_BYTES, PROT_READ | access); }

static void next_sample(int signal, siginfo_t *info, void *context) {
#if defined(__x86_64__) || defined(__i386__)
  /* The kernel leaves the alignment-check flag as the sample set it. */
  __asm__ volatile("push $0; popf" ::: "memory", "cc");
#endif
  if (signal != SIGUSR1) {
    exchange_state(context, 0);
    frame.signal = signal;
    syscall(SYS_write, 1, &frame, sizeof frame);
  }
  if (syscall(SYS_read, 0, &frame, sizeof frame) != sizeof frame) _exit(0);
  exchange_state(context, 1);
  protect_code(PROT_WRITE);
  memcpy((void *)CODE, frame.code, sizeof frame.code);
  protect_code(PROT_EXEC);
  __builtin___clear_cache((void *)CODE, (void *)DATA_PAGE);
  alarm(2);
}

int main(void) {
  static uint8_t handler_stack[1 << 17];
  static const int signals[] = {SIGUSR1, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGALRM};
  int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED;
  if (mmap((void *)STACK_PAGE, 3 * PAGE_BYTES, PROT_READ | PROT_WRITE, flags, -1, 0) == MAP_FAILED) return 1;
  memset((void *)STACK_PAGE, TRAP_FILL, 3 * PAGE_BYTES);
  sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
  struct sigaction action = {.sa_sigaction = next_sample, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  sigfillset(&action.sa_mask);
  for (int i = 0; i < COUNT(signals); i++) sigaction(signals[i], &action, NULL);
  raise(SIGUSR1);
}
