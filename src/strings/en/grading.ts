import type { CaseFailure, Subject } from '../../core/index.ts';

function wrong(subject: Subject, actual: string, expected: string): string {
  const values = `\`${actual}\`, not \`${expected}\``;
  switch (subject.kind) {
    case 'result':
      return `It returned ${values}.`;
    case 'output':
      return `It printed ${values}.`;
    case 'exit':
      return `It exited with ${values}.`;
    case 'register':
      return `It left \`${subject.name}\` holding ${values}.`;
    case 'argument':
    case 'memory':
      return `It left the memory at \`${subject.name}\` holding ${values}.`;
  }
}

/** Backticks mark code. Findings and stops have words of their own. */
function explain(failure: Exclude<CaseFailure, { kind: 'finding' | 'stopped' | 'launch' }>): string {
  switch (failure.kind) {
    case 'wrong':
      return wrong(failure.subject, failure.actual, failure.expected);
    case 'step-limit':
      return `It was still running after ${failure.steps.toLocaleString('en')} steps. Look for a loop that never ends.`;
    case 'never-returned':
      return 'It ended the program instead of returning to its caller.';
    case 'overrun':
      return `It wrote past the end of the memory that \`${failure.name}\` points at.`;
    case 'no-result-pointer':
      return `A function that returns its result in memory must also leave that memory’s address in \`${failure.name}\`.`;
    case 'wrong-pop':
      return `It removed ${failure.popped} bytes of arguments from the stack, but its caller counts on it to remove ${failure.expected}. The operand of \`ret\` says how many.`;
    case 'missing-label':
      return `This case needs the label \`${failure.name}\`, which is not there.`;
    case 'never-reached':
      return `It never reached \`${failure.name}\`, where the interrupt was to arrive.`;
    case 'relies-on-junk':
      return 'It would pass if unused registers started at zero, but a caller may leave anything in them, and in the upper bits of a narrow argument.';
  }
}

export const grading = {
  explain,
  rightButBroken: 'The answer is right, but the code breaks the calling convention.',
  notAssembled: (line: number): string => `Line ${line} does not assemble, so no case has run.`,
  tally: (passed: number, total: number): string =>
    passed < total
      ? `${passed} of ${total} ${total === 1 ? 'case' : 'cases'} passed.`
      : `${total === 1 ? 'It passes' : 'Every case passes'}, and no rule is broken.`,
};
