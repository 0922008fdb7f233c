import type { Stream } from '../machine/output.ts';
import type { Platform, Processor } from '../machine/processor.ts';
import { raise, Trapped } from '../machine/trap.ts';
import type { Target, TargetName } from './targets.ts';

/** One way into a kernel. */
interface SystemCallInterface {
  instruction: string;
  /** Set if the kernel insists on it. */
  immediate?: number;
  number: string;
  arguments: readonly string[];
  result: string;
  write: number;
  exits: readonly number[];
  /** Apple's kernel reports failure in the carry flag, with a positive error number. */
  carry?: string;
}

const EBADF = 9;
const EFAULT = 14;
const PAGE = 4096n;

const SYSCALL = { instruction: 'syscall', number: 'eax', arguments: ['edi', 'rsi', 'rdx'], result: 'rax' };
const SVC_64 = { instruction: 'svc', arguments: ['w0', 'x1', 'x2'], result: 'x0' };
const INT_80 = {
  instruction: 'int',
  immediate: 0x80,
  number: 'eax',
  arguments: ['ebx', 'ecx', 'edx'],
  write: 4,
  exits: [1, 252],
};

const SYSTEM_CALL_INTERFACES: Partial<Record<TargetName, SystemCallInterface[]>> = {
  'x86-64-linux': [
    { ...SYSCALL, write: 1, exits: [60, 231] },
    { ...INT_80, result: 'rax' },
  ],
  'x86-64-apple': [{ ...SYSCALL, write: 0x2000004, exits: [0x2000001], carry: 'cf' }],
  'i386-linux': [{ ...INT_80, result: 'eax' }],
  'arm64-linux': [{ ...SVC_64, number: 'w8', write: 64, exits: [93, 94] }],
  'arm64-apple': [{ ...SVC_64, number: 'w16', write: 4, exits: [1], carry: 'c' }],
  'armv7-linux': [
    { write: 4, exits: [1, 248], instruction: 'svc', number: 'r7', arguments: ['r0', 'r1', 'r2'], result: 'r0' },
  ],
};

/** The output that a file descriptor is open on, if any. */
export function getStream(descriptor: number): Stream | undefined {
  return descriptor === 1 ? 'stdout' : descriptor === 2 ? 'stderr' : undefined;
}

/** The kernel's `write`: the count of bytes written, or a negated error number. */
export function write(processor: Processor, descriptor: number, address: bigint, size: bigint): number {
  const stream = getStream(descriptor);
  if (!stream) return -EBADF;
  let written = 0n;
  while (written < size) {
    const toPageEnd = PAGE - ((address + written) % PAGE);
    const count = size - written < toPageEnd ? size - written : toPageEnd;
    let bytes;
    try {
      bytes = processor.loadBytes(address + written, Number(count));
    } catch (error) {
      if (error instanceof Trapped) return Number(written) || -EFAULT;
      throw error;
    }
    processor.print(bytes, stream);
    written += count;
  }
  return Number(written);
}

function serve(processor: Processor, gate: SystemCallInterface, next: number): void {
  const number = Number(processor.get(gate.number));
  const argument = (index: number): bigint => processor.get(gate.arguments[index]);
  if (gate.exits.includes(number)) {
    processor.exit(Number(argument(0) & 0xffn));
    return;
  }
  if (number !== gate.write) raise({ kind: 'unsupported-system-call', number });
  const result = write(processor, Number(argument(0)), argument(1), argument(2));
  processor.set(gate.result, BigInt(gate.carry ? Math.abs(result) : result));
  if (gate.carry) processor.set(gate.carry, BigInt(result < 0));
  if (gate.instruction === 'syscall') {
    processor.clobber('rcx', BigInt(next));
    processor.clobber('r11', processor.get('rflags'));
  }
}

/** An operating system that offers `write` and `exit`. */
export function createHostedPlatform(target: Target): Platform {
  return {
    handle(processor, trap, next) {
      if (trap.kind !== 'system-call') return false;
      const gate = SYSTEM_CALL_INTERFACES[target.name]?.find(
        ({ instruction, immediate = trap.immediate }) => instruction === trap.gate && immediate === trap.immediate,
      );
      if (gate) serve(processor, gate, next);
      return gate !== undefined;
    },
  };
}
