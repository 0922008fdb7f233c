/* Where a signal's context keeps each register, in the order of OBSERVED in src/core/isa/testing/state.ts, and then
   the program counter. The same list serves for loading and for saving. */

#if defined(__x86_64__) || defined(__i386__)

static void exchange_registers(ucontext_t *context) {
  greg_t *general = context->uc_mcontext.gregs;
  fpregset_t x87 = context->uc_mcontext.fpregs;
#ifdef __x86_64__
  static const int order[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RBP, REG_RSI, REG_RDI, REG_R8,
                              REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15, REG_RSP};
  uint8_t *xmm = (uint8_t *)x87->_xmm;
  void *control = &x87->cwd, *status = &x87->swd, *pc = &general[REG_RIP];
#else
  static const int order[] = {REG_EAX, REG_ECX, REG_EDX, REG_EBX, REG_EBP, REG_ESI, REG_EDI, REG_ESP};
  uint8_t *xmm = (uint8_t *)((struct _fpstate *)x87)->_xmm;
  void *control = &x87->cw, *status = &x87->sw, *pc = &general[REG_EIP];
#endif
  static const int flags[] = {0, 2, 4, 6, 7, 11, 10}, conditions[] = {8, 9, 10, 14};
  for (int i = 0; i < COUNT(order); i++) whole(&general[order[i]], sizeof(greg_t));
  for (int i = 0; i < COUNT(order); i++) whole(xmm + 16 * i, 16);
  for (int i = 0; i < COUNT(flags); i++) field(&general[REG_EFL], flags[i], 1);
  if (loading) {
    /* Drop the trap and alignment-check flags, and any exception, that the previous sample left. */
    general[REG_EFL] &= ~0x40100;
    memset(status, 0, 2);
  }
  field(status, 11, 3);
#ifdef __x86_64__
  whole(&x87->ftw, 1);
#else
  /* Two bits a register here, where 3 means empty. */
  uint8_t used = 0;
  for (int i = 0; i < 8; i++) used |= ((x87->tag >> 2 * i & 3) != 3) << i;
  whole(&used, 1);
  x87->tag = 0;
  for (int i = 0; i < 8; i++) x87->tag |= (used >> i & 1 ? 0 : 3) << 2 * i;
#endif
  for (int i = 0; i < 8; i++) whole(&x87->_st[i], 10);
  for (int i = 0; i < COUNT(conditions); i++) field(status, conditions[i], 1);
  whole(control, 2);
  field(status, 0, 8);
  whole(&((struct _fpstate *)x87)->mxcsr, 4);
  whole(pc, sizeof(greg_t));
}

#elif defined(__aarch64__)

static void exchange_registers(ucontext_t *context) {
  mcontext_t *machine = &context->uc_mcontext;
  struct fpsimd_context *vectors = (struct fpsimd_context *)machine->__reserved;
  if (loading) vectors->fpcr = 0;
  for (int i = 0; i < 31; i++) whole(&machine->regs[i], 8);
  whole(&machine->sp, 8);
  for (int i = 0; i < 32; i++) whole(&vectors->vregs[i], 16);
  for (int bit = 31; bit >= 28; bit--) field(&machine->pstate, bit, 1);
  whole(&vectors->fpsr, 4);
  whole(&machine->pc, 8);
}

#else

static void exchange_registers(ucontext_t *context) {
  mcontext_t *machine = &context->uc_mcontext;
  struct { uint32_t magic, size; uint64_t d[32]; uint32_t fpscr; } *vfp = (void *)context->uc_regspace;
  if (loading) {
    /* User mode, outside any IT block, with default rounding. */
    machine->arm_cpsr = 0x10;
    vfp->fpscr = 0;
  }
  for (int i = 0; i < 13; i++) whole((uint8_t *)machine + offsetof(mcontext_t, arm_r0) + 4 * i, 4);
  whole(&machine->arm_lr, 4);
  whole(&machine->arm_sp, 4);
  for (int i = 0; i < 32; i++) whole(&vfp->d[i], 8);
  for (int bit = 31; bit >= 27; bit--) field(&machine->arm_cpsr, bit, 1);
  field(&machine->arm_cpsr, 16, 4);
  field(&machine->arm_cpsr, 5, 1);
  field(&vfp->fpscr, 28, 4);
  field(&vfp->fpscr, 0, 28);
  whole(&machine->arm_pc, 4);
}

#endif
