/** Helpers that stand in for an instruction which a processor lacks. Only compilers call them. */
import { defineProcedure, type Body, type Definitions } from '../definition.ts';

/** The table follows the call, and r0 chooses its entry. The helper goes on to that case, and not back. */
function switchCase(size: number, isSigned: boolean): Body {
  return defineProcedure((call) => {
    const { processor, returnAddress } = call;
    const table = size === 4 ? (returnAddress + 2n) & ~3n : returnAddress & ~1n;
    const entry = processor.load(table + processor.get('r0') * BigInt(size), size);
    const distance = isSigned ? BigInt.asIntN(8 * size, entry) : entry;
    call.return(undefined);
    processor.jump((table + (size === 4 ? distance : 2n * distance)) | 1n);
  });
}

const ATOMIC_UPDATES: Record<string, (old: bigint, operand: bigint) => bigint> = {
  swp: (_, operand) => operand,
  ldadd: (old, operand) => old + operand,
  ldclr: (old, operand) => old & ~operand,
  ldeor: (old, operand) => old ^ operand,
  ldset: (old, operand) => old | operand,
};

/** AArch64's out-of-line atomics. Each returns what the memory held. */
function atomics(size: number): [string, Body][] {
  const type = size === 8 ? 'u64' : 'uint';
  const names = (operation: string): string =>
    ['relax', 'acq', 'rel', 'acq_rel', 'sync'].map((order) => `__aarch64_${operation}${size}_${order}`).join('|');
  const compareAndSwap: Body = ({ processor }, expected, required, address) => {
    const old = processor.load(address, size);
    if (old === BigInt.asUintN(8 * size, expected)) processor.store(address, size, required);
    return old;
  };
  return [
    [`${type} ${names('cas')}(${type}, ${type}, ptr)`, compareAndSwap],
    ...Object.entries(ATOMIC_UPDATES).map(([operation, update]): [string, Body] => [
      `${type} ${names(operation)}(${type}, ptr)`,
      ({ processor }, operand, address) => {
        const old = processor.load(address, size);
        processor.store(address, size, update(old, operand));
        return old;
      },
    ]),
  ];
}

const PC_THUNKS = ['ax', 'bx', 'cx', 'dx', 'si', 'di', 'bp'].map((register) => `__x86.get_pc_thunk.${register}`);

export const CODE_HELPERS: Definitions = {
  'void __gnu_thumb1_case_uqi()': switchCase(1, false),
  'void __gnu_thumb1_case_sqi()': switchCase(1, true),
  'void __gnu_thumb1_case_uhi()': switchCase(2, false),
  'void __gnu_thumb1_case_shi()': switchCase(2, true),
  'void __gnu_thumb1_case_si()': switchCase(4, true),
  // The compiler writes these itself, but a paste of a few functions leaves them behind.
  [`void ${PC_THUNKS.join('|')}()`]: defineProcedure((call) =>
    call.returnInRegisters(call.returnAddress, call.wordSize),
  ),
  ...Object.fromEntries([1, 2, 4, 8].flatMap(atomics)),
};
