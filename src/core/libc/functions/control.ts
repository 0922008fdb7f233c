/** Stopping, jumping, and guarding the stack. */
import type { Register } from '../../machine/registers.ts';
import { raise, type Trap } from '../../machine/trap.ts';
import type { Call } from '../call.ts';
import { defineProcedure, type Definitions } from '../definition.ts';
import { encodeText, readString } from '../memory.ts';
import { getCanary } from '../state.ts';

const PAGE = 4096n;

function abort(cause: Extract<Trap, { kind: 'abort' }>['cause']): never {
  raise({ kind: 'abort', cause });
}

function failAssertion({ processor }: Call, expression: bigint, file: bigint, line: bigint): never {
  const message = `${readString(processor, file)}:${line}: Assertion \`${readString(processor, expression)}' failed.\n`;
  processor.print(encodeText(message), 'stderr');
  abort('assertion');
}

/** A `jmp_buf` holds sp, the return address, the number of calls in progress, and then these. */
function listSavedRegisters({ processor, callee, wordSize }: Call, buffer: bigint): [Register, bigint][] {
  let next = buffer + BigInt(3 * wordSize);
  return callee.convention.calleeSaved.map((name) => {
    const register = processor.register(name);
    const address = next;
    next += BigInt(register.bits / 8);
    return [register, address];
  });
}

export const CONTROL: Definitions = {
  'void _exit|_Exit|quick_exit|ExitProcess(int)': defineProcedure((call, status) => call.exit(status)),
  'void abort|__cxa_pure_virtual|_purecall()': () => abort('abort'),
  'void __assert_fail|_assert(ptr, ptr, uint)': failAssertion,
  'void __assert_rtn(ptr, ptr, int, ptr)': (call, _function, file, line, expression) =>
    failAssertion(call, expression, file, line),
  'void __assert_func(ptr, int, ptr, ptr)': (call, file, line, _function, expression) =>
    failAssertion(call, expression, file, line),
  'void _wassert()': () => abort('assertion'),
  'void __main|__clear_cache|sys_icache_invalidate()': () => undefined,
  'ptr __errno_location|__error|_errno|__errno()': ({ state }) => state.errno,
  'ptr __aeabi_read_tp()': ({ environment }) => environment.areas.state,

  'void __stack_chk_fail|__stack_chk_fail_local()': () => abort('stack-smashed'),
  'void __chk_fail()': () => abort('buffer-overflow'),
  'void __security_check_cookie(size)': ({ wordSize }, cookie) =>
    cookie === getCanary(wordSize) || abort('stack-smashed'),
  'void __chkstk|___chkstk_ms|__chkstk_darwin|___chkstk_darwin()': defineProcedure(
    ({ processor, runtime, callerSp }) => {
      const size = processor.get(runtime.probeSize ?? raise({ kind: 'unsupported', name: '__chkstk' }));
      for (let depth = PAGE; depth <= size; depth += PAGE) processor.load(callerSp - depth, 1);
    },
  ),

  'int setjmp|_setjmp|sigsetjmp|__sigsetjmp|__intrinsic_setjmp|__intrinsic_setjmpex(ptr)': (call, buffer) => {
    const { processor } = call;
    call.storePointer(buffer, call.callerSp);
    call.storePointer(buffer + BigInt(call.wordSize), call.returnAddress);
    call.storePointer(buffer + BigInt(2 * call.wordSize), BigInt(processor.depth - 1));
    for (const [register, address] of listSavedRegisters(call, buffer)) {
      processor.store(address, register.bits / 8, processor.get(register));
    }
    return 0;
  },
  'void longjmp|_longjmp|siglongjmp|__longjmp_chk(ptr, int)': defineProcedure((call, buffer, value) => {
    const { processor } = call;
    const [sp, address, depth] = [0, 1, 2].map((word) => call.loadPointer(buffer + BigInt(word * call.wordSize)));
    call.clobberScratch();
    for (const [register, slot] of listSavedRegisters(call, buffer)) {
      processor.set(register, processor.load(slot, register.bits / 8));
    }
    processor.set(call.callee.convention.integerResults[0], BigInt.asUintN(32, value || 1n));
    call.sp = sp;
    processor.unwind(address, Number(depth));
    call.hasLeft = true;
  }),
};
