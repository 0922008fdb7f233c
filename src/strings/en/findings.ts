import type { Finding, FindingKind } from '../../core/index.ts';
import { formatGrouped, formatValue } from '../shared/numbers.ts';
import { isRunawayRecursion } from '../shared/stops.ts';

function bytes(count: number): string {
  return count === 1 ? '1 byte' : `${count} bytes`;
}

/** What happened, then the cure. Backticks mark code. */
function explain(finding: Finding): string {
  const { line, causeLine } = finding;
  const name = `\`${finding.function}\``;
  switch (finding.kind) {
    case 'stack-unbalanced':
      return finding.excess < 0
        ? `${name} returns on line ${line} with the stack pointer ${bytes(-finding.excess)} too low: the space taken on line ${causeLine} was never given back. Undo every push and subtraction before returning.`
        : `${name} returns on line ${line} with the stack pointer ${bytes(finding.excess)} too high: line ${causeLine} gave back more than was taken. Pop only what this function pushed.`;
    case 'return-address-overwritten':
      return `${name} returns on line ${line} to ${formatValue(finding.found)}, not to its caller: line ${causeLine} stored over the saved return address. Keep that store inside the function’s own variables.`;
    case 'return-address-lost':
      return `${name} returns on line ${line} to the wrong place: line ${causeLine} replaced its return address in \`${finding.register}\`, and nothing put it back. Save \`${finding.register}\` on the stack before that line, and restore it before returning.`;
    case 'stack-misaligned': {
      const use =
        finding.callee === undefined
          ? 'reaches memory through the stack pointer while it is'
          : `calls \`${finding.callee}\` with the stack pointer`;
      const cause =
        causeLine === line ? `Nothing since ${name} began has realigned it` : `Line ${causeLine} left it that way`;
      return `Line ${line} ${use} ${bytes(finding.remainder)} past a multiple of ${finding.alignment}. ${cause}. Reserve ${bytes(finding.remainder)} more before line ${line}, and give them back afterwards.`;
    }
    case 'callee-saved-clobbered':
      return `${name} returns on line ${line} with \`${finding.register}\` holding ${formatValue(finding.after)}, but its caller left ${formatValue(finding.before)} there: line ${causeLine} changed it. Save \`${finding.register}\` on entry and restore it before returning, or use a scratch register.`;
    case 'caller-saved-lost':
      if (finding.register === undefined)
        return `Line ${line} tests the flags, but the call to \`${finding.callee}\` on line ${causeLine} came after they were set, and any call may change them. Compare again after the call, or keep the outcome in a callee-saved register.`;
      if (finding.callee === undefined)
        return `Line ${line} relies on \`${finding.register}\`, but the system call on line ${causeLine} changed it from ${formatValue(finding.before)} to ${formatValue(finding.after)}: \`syscall\` always overwrites \`rcx\` and \`r11\`. Keep the value in another register or on the stack.`;
      return `Line ${line} relies on \`${finding.register}\`, but the call to \`${finding.callee}\` on line ${causeLine} changed it from ${formatValue(finding.before)} to ${formatValue(finding.after)}, as any call may. Keep the value in a callee-saved register or on the stack.`;
    case 'below-stack-pointer': {
      const access = `Line ${line} ${finding.access === 'read' ? 'reads' : 'writes'} ${bytes(finding.distance)} below the stack pointer`;
      if (finding.callee !== undefined) {
        return `${access}, in the red zone, but the call to \`${finding.callee}\` on line ${causeLine} came after the value was stored there. A call uses that memory for its own frame. Lower the stack pointer over the value first.`;
      }
      if (finding.owner !== undefined) {
        return `${access}, in what was the frame of \`${finding.owner}\` when line ${causeLine} stored there. That call has returned, and the next will reuse the space. Keep the value in the caller’s frame or on the heap.`;
      }
      const beyond = finding.redZone > 0 ? `, beyond the ${finding.redZone}-byte red zone` : '';
      return `${access}${beyond}, where a call, signal or interrupt may write at any moment. Lower the stack pointer first.`;
    }
    case 'argument-misplaced':
      return `Line ${line} calls \`${finding.callee}\`, which reads an unnamed argument from \`[sp${finding.offset ? `, #${finding.offset}` : ''}]\`, but line ${causeLine} put it in \`${finding.register}\`. On Apple’s ARM64 every unnamed argument goes on the stack. Reserve 8 bytes for each, and store it there.`;
    case 'stack-overflow':
      return !isRunawayRecursion(finding)
        ? `The stack runs out on line ${line}, in ${name}. Take less of it, and give back what a loop takes; large data belongs on the heap.`
        : `The stack runs out on line ${line}, with ${formatGrouped(finding.depth)} calls unfinished, the latest made on line ${causeLine}. Make sure that the recursion reaches a case that returns.`;
  }
}

export const findings = {
  title: {
    'stack-unbalanced': 'Unbalanced stack',
    'return-address-overwritten': 'Return address overwritten',
    'return-address-lost': 'Return address lost',
    'stack-misaligned': 'Misaligned stack',
    'callee-saved-clobbered': 'Callee-saved register clobbered',
    'caller-saved-lost': 'Caller-saved register lost',
    'below-stack-pointer': 'Access below the stack pointer',
    'stack-overflow': 'Stack overflow',
    'argument-misplaced': 'Misplaced argument',
  } satisfies Record<FindingKind, string>,
  explain,
};
