import type { Clause, Explanation, Quantity, Slot, Term } from '../../core/index.ts';
import { formatGrouped, formatHex } from '../shared/numbers.ts';
import { formatFormula, getNameAt, getOrdering, getPointee, updateInPlace, type Notation } from '../shared/steps.ts';

export const EXCEPTIONS: Record<string, string> = {
  undefined: 'an undefined-instruction exception',
  svc: 'a supervisor call',
  smc: 'a monitor call',
  hvc: 'a hypervisor call',
  'prefetch-abort': 'a prefetch abort',
  'data-abort': 'a data abort',
  irq: 'an IRQ',
  fiq: 'an FIQ',
};

const MASKED: Record<string, string> = { abort: 'asynchronous aborts', irq: 'IRQs', fiq: 'FIQs' };

function list(items: string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

function bytes(count: number): string {
  return count === 1 ? '1 byte' : `${formatGrouped(count)} bytes`;
}

function destination(address: number | bigint, n: Notation): string {
  const name = n.describeAddress(address, true);
  return name === steps.stack.above ? 'the startup code' : name ? `\`${name}\`` : n.address(address);
}

function location(address: number, n: Notation): string {
  const name = getNameAt(address, n);
  return name ? `${name} (${n.address(address)})` : n.address(address);
}

function operand(term: Term, n: Notation): string {
  return formatFormula(term, n, (from) =>
    from.kind === 'register'
      ? `\`${from.name}\` (${n.value(from)})`
      : `the ${n.value(from)} at ${getNameAt(from.address, n) ?? n.address(from.address)}`,
  );
}

function assignment({ register, term, widened, isPage }: Extract<Clause, { kind: 'set' }>, n: Notation): string {
  const into = `\`${register}\`${widened ? `, ${widened}-extended` : ''}`;
  if (isPage) return `put ${n.value(term)}, the start of a 4,096-byte page, in ${into}`;
  const pointsAt = getPointee(term, n);
  const result = `${n.value(term)}${pointsAt ? `, the address of ${pointsAt},` : ''}`;
  switch (term.kind) {
    case 'register':
      return term.name === register && !widened
        ? `left ${result} in ${into}`
        : `copied ${operand(term, n)} into ${into}`;
    case 'memory':
      return `loaded ${n.value(term)} from ${location(term.address, n)} into ${into}`;
    case 'operator':
      return `put ${operand(term, n)} = ${result} in ${into}`;
    case 'computed':
      return `made ${n.value(term)} from ${list(term.inputs.slice(0, 4).map((input) => operand(input, n)))}, and put it in ${into}`;
    case 'number':
      return `put ${result} in ${into}`;
  }
}

function stored(term: Term, n: Notation): string {
  return term.kind === 'operator' ? `${operand(term, n)} = ${n.value(term)}` : operand(term, n);
}

function order(left: Quantity, right: Quantity): string {
  const found = getOrdering(left, right);
  if (!found) return 'they are equal';
  const { signed, unsigned } = found;
  return signed === unsigned ? `the first is ${signed}` : `the first is ${signed} if signed, ${unsigned} if not`;
}

function comparison({ left, right, how }: Extract<Clause, { kind: 'compare' }>, n: Notation): string {
  const [first, second] = [operand(left, n), operand(right, n)];
  if (how === 'float') return `compared ${first} with ${second} and set the flags to record which is larger`;
  if (how === 'integer')
    return `compared ${first} with ${second} and set the flags to record that ${order(left, right)}`;
  return first === second
    ? `set the flags from ${first}`
    : `set the flags from the bits that ${first} and ${second} share`;
}

function reason(terms: Term[], n: Notation): string {
  const facts = terms.map((term) =>
    term.kind === 'register' ? `\`${term.name}\` is ${n.value(term)}` : operand(term, n),
  );
  return facts.length > 0 ? `, because ${list(facts)}` : '';
}

function source(through: Term | undefined, n: Notation): string {
  if (through?.kind === 'register') return `, the address in \`${through.name}\``;
  return through?.kind === 'memory' ? `, the address stored at ${location(through.address, n)}` : '';
}

function phrase(clause: Clause, n: Notation): string {
  switch (clause.kind) {
    case 'set':
      return assignment(clause, n);
    case 'store': {
      const update = updateInPlace(clause);
      if (update) return `changed ${operand(update.before, n)} to ${stored(update.after, n)}`;
      const what =
        clause.terms.length > 2
          ? clause.terms.map((term) => (term.kind === 'register' ? `\`${term.name}\`` : n.value(term)))
          : clause.terms.map((term) => stored(term, n));
      // Several registers may reach beyond the variable that the first lands in.
      const isNamed = what.length === 1 && n.describeAddress(clause.address);
      return `stored ${list(what)} ${isNamed ? `in ${location(clause.address, n)}` : `at ${n.address(clause.address)}`}`;
    }
    case 'load': {
      const [only, ...more] = clause.registers;
      if (more.length === 0)
        return `loaded ${n.value(only.term)} from ${location(clause.address, n)} into \`${only.name}\``;
      const names = clause.registers.map(
        ({ name, term }) => `\`${name}\`${more.length < 3 ? ` (${n.value(term)})` : ''}`,
      );
      return `loaded ${list(names)} from ${n.address(clause.address)}`;
    }
    case 'move-sp':
      return `${clause.by < 0 ? 'lowered' : 'raised'} \`${clause.register}\` by ${Math.abs(clause.by)}`;
    case 'compare':
      return comparison(clause, n);
    case 'mask':
      return `${clause.masked ? 'masked' : 'unmasked'} ${list(clause.exceptions.map((name) => MASKED[name]))}`;
    case 'ignored':
      return `was ignored in ${clause.mode} mode, which has no privileges`;
    case 'flags':
      return `set the flags: ${list(clause.flags.map((flag) => operand(flag, n)))}`;
    case 'call': {
      const thumb = clause.stored === clause.returnAddress ? '' : ' plus 1 for Thumb';
      const home = `${formatHex(clause.stored)}, the address of the next instruction${thumb},`;
      return `${clause.link ? `put ${home} in \`${clause.link}\`` : `pushed ${home} onto the stack`} and jumped to ${destination(clause.target, n)}${source(clause.through, n)}`;
    }
    case 'return': {
      const where = `${destination(clause.target, n)}${clause.home ? '' : ', which is not where this function was called from'}`;
      const address = formatHex(clause.through?.value ?? clause.target);
      if (clause.through?.kind === 'memory')
        return `popped ${address} off the stack and jumped there, ${clause.home ? 'back ' : ''}to ${where}`;
      if (clause.through?.kind === 'register')
        return `jumped to the address in \`${clause.through.name}\`, ${address}: ${clause.home ? 'back to ' : ''}${where}`;
      return `returned to ${where}`;
    }
    case 'jump':
      if (!clause.taken) return `did not jump${reason(clause.because, n)}`;
      return `jumped to ${n.label(clause.target) ? `\`${n.label(clause.target)}\`` : destination(clause.target, n)}${source(clause.through, n)}${reason(clause.because, n)}`;
    case 'skipped':
      return `did nothing${reason(clause.because, n)}`;
    case 'exception':
      return `took ${EXCEPTIONS[clause.name] ?? clause.name}: it saved the status, changed mode and jumped to the vector at ${formatHex(clause.target)}`;
    case 'exception-return':
      return `restored the saved status and went back to ${destination(clause.target, n)}`;
    case 'state':
    case 'mode':
      return `switched to ${clause.name} ${clause.kind}`;
    case 'print':
      return `printed ${bytes(clause.bytes)}`;
    case 'buffer':
      return `kept ${bytes(clause.bytes)} in the output buffer`;
    case 'result':
      return `left ${n.value(clause.term)} in ${clause.term.kind === 'register' ? `\`${clause.term.name}\`` : 'a register'}`;
  }
}

function subjectOf(actor: Explanation['actor']): string {
  if (actor.kind === 'processor') return 'The processor';
  return actor.kind === 'library' ? `The library’s \`${actor.name}\`` : `\`${actor.name}\``;
}

function sentence({ actor, clauses }: Explanation, n: Notation): string {
  const subject = subjectOf(actor);
  const phrases = clauses.map((clause) => phrase(clause, n));
  if (phrases.length === 0) return `${subject} changed no register and no memory.`;
  const hasOwnAnd = phrases.some((text) => / and |: /.test(text));
  return `${subject} ${phrases.length > 1 && hasOwnAnd ? `${phrases.slice(0, -1).join(', ')}, then ${phrases.at(-1)}` : list(phrases)}.`;
}

/** `described` says that the compiler named every variable of the frame, so that what is left over is padding. */
function label({ content, state }: Slot, described: boolean): string {
  if (state === 'dead') return 'dead';
  switch (content.kind) {
    case 'variable':
      return content.name;
    case 'return-address':
      return 'return to';
    case 'canary':
      return 'canary';
    case 'saved-register':
      return `saved ${content.register}`;
    case 'argument':
      return content.register ? `argument ${content.register}` : 'argument';
    case 'value':
      return content.register ? `from ${content.register}` : described ? 'temporary' : 'value';
    case 'unused':
      if (content.isShadowSpace) return 'shadow space';
      return described || state === 'written' ? 'padding' : 'not written';
  }
}

function purpose({ content, state }: Slot, described: boolean): string {
  if (state === 'dead')
    return 'This lies below the stack pointer. The bytes are still there, but they belong to nobody.';
  switch (content.kind) {
    case 'variable':
      return `The ${content.role === 'local' ? 'local variable' : 'argument'} \`${content.name}\`, of type \`${content.type.name}\`.`;
    case 'return-address':
      return 'The return address: where this call will go back to.';
    case 'canary':
      return 'The stack protector’s canary. If it has changed when the function ends, the program is aborted.';
    case 'saved-register':
      return `The caller’s \`${content.register}\`, kept here until it is restored.`;
    case 'argument':
      return content.register
        ? `A copy of what arrived in \`${content.register}\`.`
        : 'An argument, passed on the stack to the function below.';
    case 'value':
      return content.register ? `Stored from \`${content.register}\`.` : 'A stored value.';
    case 'unused':
      if (content.isShadowSpace) return 'Room that the caller must leave for the callee, which has not used it.';
      if (state === 'written') return 'These bytes only keep the stack aligned.';
      return described
        ? 'No variable lives here, and this call has stored nothing here.'
        : 'This call has stored nothing here.';
  }
}

function about(slot: Slot, address: string, value: string | undefined, described: boolean): string {
  const stale = slot.state === 'stale' ? ' What it holds was left by an earlier call.' : '';
  const unset = slot.state === 'unwritten' && slot.content.kind === 'variable' ? ' It has not been given a value.' : '';
  const redZone = slot.inRedZone
    ? ' It lies in the red zone: below the stack pointer, but safe until the next call.'
    : '';
  return `${purpose(slot, described)}${stale}${unset}${redZone} ${bytes(slot.size)} at ${address}${value ? `, holding ${value}` : ''}.`;
}

/** The messages for a running machine. Backticks mark code. */
export const steps = {
  ready: 'Press Step to run the marked instruction.',
  sentence,
  state: 'state',
  followedBy: (first: string, second: string): string => `${first} ${second}`,
  stack: {
    above: 'startup',
    aboveAbout: 'Higher addresses belong to the code that started this program.',
    free: 'free',
    emptyFrame: 'nothing on the stack',
    moreFrames: (count: number): string => `${formatGrouped(count)} more frames`,
    handler: (name: string, exception: string): string => `${name} (${exception})`,
    redZone: 'red zone',
    bytes,
    label,
    about,
  },
};
