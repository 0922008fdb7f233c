import type { LaunchProblem, SymbolicAddress, StopReport, Trap, UnhandledException } from '../../core/index.ts';
import { formatGrouped, formatHex } from '../shared/numbers.ts';
import {
  getAbsenceCause,
  getAccessCause,
  listSomeLabels,
  getSymbol,
  type AbsentCode,
  type BadAccess,
} from '../shared/stops.ts';
import { EXCEPTIONS } from './steps.ts';

const ABORT_CAUSES = {
  abort: 'The program called `abort`',
  assertion: 'An assertion failed, and the program was aborted',
  'stack-smashed': 'The stack protector found its canary overwritten, and aborted the program',
  'buffer-overflow': 'The library found that a buffer was too small, and aborted the program',
  'invalid-free': 'The program freed memory that was not allocated, or freed it twice, and was aborted',
  'invalid-stream':
    'The library was given a stream that is not a `FILE` pointer, such as the address of `stdout` in place of its value',
};

const FAULT_CAUSES = {
  'read-only': 'which is read-only',
  null: 'through a null pointer',
  unallocated: 'where `malloc` has obtained no memory, or has given it back',
  unmapped: 'where there is no memory',
};

const START_RETURN_CAUSES = {
  stack: 'The kernel leaves `argc` on top of the stack, and no return address',
  'link-register': 'The kernel leaves zero in the link register, and no return address',
};

function named(address: bigint, place: SymbolicAddress | undefined): string {
  if (place?.kind === 'stack' || place?.kind === 'heap') return `${formatHex(address)}, in the ${place.kind}`;
  const symbol = getSymbol(place);
  return symbol ? `${formatHex(address)} (${symbol})` : formatHex(address);
}

function badAccess(trap: BadAccess, report: StopReport): string {
  const { place, inside } = report;
  const where = named(trap.address, place);
  if (trap.access === 'execute') {
    return `Segmentation fault: the program jumped to ${where}, ${trap.kind === 'protected' ? 'which is not executable' : 'where there is no memory'}`;
  }
  const tried = `${inside ? `\`${inside}\`` : 'The program'} tried to ${trap.access === 'read' ? 'read' : 'write to'}`;
  if (place?.kind === 'library') return `${tried} \`${place.name}\`, a variable that this program does not define`;
  if (report.missingAnchor)
    return `${tried} a variable after \`${report.missingAnchor}\` that is missing from the text. In Compiler Explorer, turn off the filters for unused labels and directives, and copy the text again`;
  const cause = getAccessCause(trap, report);
  if (cause === 'bytes-unknown')
    return `${tried} ${where}, and the paste does not show the bytes there. Paste it with its bytes, as gdb’s \`disassemble /r\` prints it`;
  if (cause === 'outside-paste') return `${tried} ${where}, which is not part of the paste`;
  return `Segmentation fault: ${tried.replace(/^The/, 'the')} ${where}, ${FAULT_CAUSES[cause]}`;
}

function absentCode(trap: AbsentCode, report: StopReport): string {
  const name = `\`${trap.name}\``;
  switch (getAbsenceCause(trap, report)) {
    case 'past-paste':
      return 'The program ran past the end of the paste';
    case 'past-end':
      return 'The program ran past its last instruction: a return or a jump is missing';
    case 'input':
      return `The program reached ${name}, and the emulator has no input to read. Put the values in the program instead`;
    case 'unnamed':
      return `The program reached ${name}, which the paste does not name. If it is the function shown as \`${report.unnamedFunction}\`, write \`_${trap.name}\` in that header`;
    case 'outside-paste':
      return `The program reached ${trap.name ? `${name} at ` : ''}${formatHex(trap.address)}, which is not part of the paste`;
    case 'undefined':
      return `The program reached ${name}, which neither it nor the emulator’s library defines`;
    case 'no-code':
      return `The program reached ${formatHex(trap.address)}, where it has no code`;
  }
}

function fault(trap: Trap, report: StopReport): string {
  if (report.startReturnedThrough && 'address' in trap)
    return `Segmentation fault: \`_start\` returned to ${formatHex(trap.address)}, but nothing called it. ${START_RETURN_CAUSES[report.startReturnedThrough]}. End with the exit system call, or call \`exit\``;
  switch (trap.kind) {
    case 'unmapped':
    case 'protected':
      return badAccess(trap, report);
    case 'misaligned-access':
      return `This instruction needs an address that is a multiple of ${trap.alignment}`;
    case 'misaligned-sp':
      return 'The processor refused to reach memory through a stack pointer that is not a multiple of 16';
    case 'misaligned-call':
      return `\`${report.inside}\` crashed: it uses the stack with instructions that need the stack pointer to be a multiple of ${trap.alignment} at the call`;
    case 'misaligned-pc':
      return 'The program jumped to an address where no instruction can start';
    case 'divide-error':
      return 'Division by zero, or a quotient too large for its register';
    case 'breakpoint':
      return 'The program reached a breakpoint instruction';
    case 'undefined-instruction':
      return 'The program reached an instruction that the processor rejects as undefined';
    case 'privileged-instruction':
      return 'This instruction needs privileges that the program does not have';
    case 'unsupported':
      if (trap.name && report.pasted && !report.inside)
        return `The emulator does not support this \`${trap.name}\`, or a line is missing between it and the next address`;
      return trap.name
        ? `The emulator does not support \`${trap.name}\``
        : 'The bytes here are no instruction that the emulator supports';
    case 'authentication-failed':
      return 'A signed pointer failed its check: it, or the stack pointer it was signed with, has changed';
    case 'system-call':
      return `Nothing on this target answers \`${trap.gate}\``;
    case 'wait':
      return 'The processor is waiting for an interrupt';
    case 'absent-code':
      return absentCode(trap, report);
    case 'unlinked':
      return 'This line is from an object file, and the linker has yet to fill in its address. Paste the linked program, or the source from `-S`';
    case 'floats-unplaced':
      return `The code does not show whether \`${report.inside}\` should use VFP or core registers for floats. Add \`.eabi_attribute 28, 1\` for VFP, or \`.eabi_attribute 28, 0\` for core`;
    case 'unsupported-system-call':
      return `The emulator does not support system call ${trap.number}; it has write and exit`;
    case 'abort':
      return ABORT_CAUSES[trap.cause];
    case 'limit':
      return `The program went past the emulator’s limit on ${trap.resource}, ${formatGrouped(trap.limit)} bytes`;
  }
}

function describeExceptionCause(trap: Trap | undefined): string {
  if (trap?.kind === 'unmapped') return ` (there is no memory at ${formatHex(trap.address)})`;
  if (trap?.kind === 'misaligned-access') return ` (the address is not a multiple of ${trap.alignment})`;
  if (trap?.kind !== 'undefined-instruction' || !trap.disabledBy) return '';
  return ` (floating point is disabled by \`${trap.disabledBy}\`)`;
}

/** The sentence that precedes the reason for a stop, or nothing. */
function describeException(exception: UnhandledException | undefined): string {
  if (!exception) return '';
  const { name, line, trap } = exception;
  const event = `${trap ? 'raised' : 'was interrupted by'} ${EXCEPTIONS[name]}${describeExceptionCause(trap)}`;
  return `Unhandled exception: ${line === undefined ? 'the program' : `line ${line}`} ${event}, and no handler returned from it. `;
}

function describeOutcome(report: StopReport): string {
  const { stop } = report;
  switch (stop.kind) {
    case 'exit':
      return `The program has finished, with exit code ${stop.code}.`;
    case 'fault':
      return `${fault(stop.trap, report)}.`;
    case 'endless-loop':
      return `The machine is exactly as it was ${stop.period === 1 ? 'one step' : `${stop.period} steps`} ago, so it will go round this loop for ever.`;
    case 'waiting':
      return 'The processor is idle, waiting for an interrupt.';
  }
}

function launchProblem(problem: LaunchProblem): string {
  switch (problem.kind) {
    case 'no-instructions':
      return 'there is no instruction to run';
    case 'unknown-entry':
      return `no code is labelled \`${problem.name}\`${problem.labels.length > 0 ? `; there is ${listSomeLabels(problem.labels).join(', ')}` : ''}`;
    case 'unknown-register':
      return `this target has no register \`${problem.name}\``;
    case 'value-too-wide':
      return `the value for \`${problem.name}\` does not fit in its ${problem.bits} bits`;
  }
}

export const stops = {
  /** Why a run ended. Backticks mark code. */
  explain: (report: StopReport): string => describeException(report.exception) + describeOutcome(report),
  launchProblem,
  /** For text in a stream's buffer, which `isLost` once the program has ended. */
  labelUnflushed: (isLost: boolean): string => (isLost ? 'lost: never flushed' : 'buffered'),
  describeUnflushed: (isLost: boolean): string =>
    isLost
      ? 'Lost: the program ended before this output was flushed'
      : 'In the output buffer, until a newline or a flush',
  stepLimit: (steps: number, exception?: UnhandledException): string =>
    `${describeException(exception)}Still running after ${formatGrouped(steps)} steps.`,
};
