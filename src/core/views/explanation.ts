import type { IrBuilder } from '../machine/ir-builder.ts';
import { PAGE_SIZE } from '../machine/memory.ts';
import type { StepRecord } from '../machine/record.ts';
import type { Register } from '../machine/registers.ts';
import type { Value } from '../machine/value.ts';
import type { Session } from '../session/session.ts';
import { registerTerm, TermReader, type Term } from './terms.ts';

export type Clause =
  | { kind: 'set'; register: string; term: Term; widened?: 'sign' | 'zero'; isPage?: boolean }
  | { kind: 'store'; address: number; terms: Term[] }
  | { kind: 'load'; address: number; registers: { name: string; term: Term }[] }
  | { kind: 'move-sp'; register: string; by: number }
  | { kind: 'compare'; left: Term; right: Term; how: 'integer' | 'bits' | 'float' }
  | { kind: 'state' | 'mode'; name: string }
  | { kind: 'mask'; masked: boolean; exceptions: string[] }
  | { kind: 'ignored'; mode: string }
  | { kind: 'flags'; flags: Term[] }
  /** `link` is the register that took the return address; without one it was pushed. `stored` has any Thumb bit. */
  | {
      kind: 'call';
      returnAddress: number;
      stored: number;
      link: string | undefined;
      target: bigint;
      through: Term | undefined;
    }
  | { kind: 'return'; target: bigint; through: Term | undefined; home: boolean }
  | { kind: 'jump'; target: bigint; taken: boolean; through: Term | undefined; because: Term[] }
  | { kind: 'skipped'; because: Term[] }
  | { kind: 'exception'; name: string; target: bigint }
  | { kind: 'exception-return'; target: bigint }
  | { kind: 'print' | 'buffer'; bytes: number }
  | { kind: 'result'; term: Term };

/** What one step did, in the order that a sentence would say it. */
export interface Explanation {
  actor: { kind: 'instruction' | 'library'; name: string } | { kind: 'processor' };
  clauses: Clause[];
}

/** A push or pop of many registers is named in full; any other long list is cut to this. */
const MAX_CLAUSES = 3;
/** A larger change of sp is a switch to another stack. */
const MAX_SP_MOVE_BYTES = 2 ** 24;

type Assignment = Extract<Clause, { kind: 'set' }>;

function getWidening({ origin, bits }: Value): Assignment['widened'] {
  if (origin.kind !== 'resized' || origin.operand.bits >= bits || origin.operand.bits <= 1) return undefined;
  return origin.signed ? 'sign' : 'zero';
}

function getLowestAddress(accesses: { address: number }[]): number {
  return Math.min(...accesses.map(({ address }) => address));
}

/** An x87 push or pop moves all eight registers; only the top is news. */
function dropShuffles(sets: Assignment[]): Assignment[] {
  return sets.length > MAX_CLAUSES ? sets.filter(({ term }, index) => index === 0 || term.kind !== 'register') : sets;
}

/** Says what was masked and unmasked, in place of the writes to the masks. */
function withMasking(clauses: Clause[], names: Partial<Record<string, string>>): Clause[] {
  const changes = [false, true].map((masked) => ({ kind: 'mask' as const, masked, exceptions: [] as string[] }));
  const others = clauses.filter((clause) => {
    const name = clause.kind === 'set' && names[clause.register];
    if (name) changes[Number(clause.term.value)].exceptions.push(name);
    return !name;
  });
  return [...changes.filter(({ exceptions }) => exceptions.length > 0), ...others];
}

/** Puts one instruction's effects into clauses. */
class Narrator {
  readonly #session: Session;
  readonly #record: StepRecord;
  readonly #ir: IrBuilder;
  readonly #terms: TermReader;

  constructor(session: Session, record: StepRecord, ir: IrBuilder, evaluate: (value: Value) => bigint) {
    this.#session = session;
    this.#record = record;
    this.#ir = ir;
    this.#terms = new TermReader(record, ir, evaluate);
  }

  clauses(): Clause[] {
    const { skipped, transfer, writes } = this.#record;
    if (skipped) return [{ kind: 'skipped', because: this.#terms.inputsOf(this.#ir.when) }];
    const control = this.#control();
    if (transfer?.kind === 'call' || transfer?.kind === 'exception-return') return control;
    const data = this.#comparison() ?? this.#remarked(this.#data());
    const flags = writes.filter(({ register }) => register.group === 'flag');
    const setsOnlyFlags = data.length + control.length === 0 && flags.length > 0;
    if (setsOnlyFlags)
      return [{ kind: 'flags', flags: flags.map(({ register, after }) => registerTerm(register, after)) }];
    return [...data.slice(0, MAX_CLAUSES), ...control];
  }

  #comparison(): Clause[] | undefined {
    if (!this.#ir.comparison) return undefined;
    const { left, right, kind } = this.#ir.comparison;
    return [{ kind: 'compare', left: this.#terms.of(left), right: this.#terms.of(right), how: kind }];
  }

  #remarked(clauses: Clause[]): Clause[] {
    const { annotation } = this.#ir;
    switch (annotation?.kind) {
      case undefined:
        return clauses;
      case 'ignored':
        return [annotation];
      case 'page':
        return clauses.map((clause) => ({ ...clause, isPage: true }));
      case 'masks':
        return withMasking(clauses, annotation.exceptions);
      case 'unwinds': {
        const register = this.#session.machine.architecture.stackPointer;
        return [
          { kind: 'set', register, term: this.#terms.of(annotation.frame) },
          ...clauses.filter(({ kind }) => kind === 'load'),
          { kind: 'move-sp', register, by: annotation.frame.bits / 8 },
        ];
      }
    }
  }

  #data(): Clause[] {
    const { instruction, writes, reads, loads, transfer } = this.#record;
    const written = new Map(this.#happened(this.#ir.writes).map(({ register, value }) => [register, value]));
    const sp = writes.find(({ register }) => register.whole === instruction?.sp);
    const by = sp ? Number(sp.after - sp.before) : 0;
    const isCopied = sp && written.get(sp.register)?.origin.kind === 'register';
    const moved =
      by !== 0 && Math.abs(by) < MAX_SP_MOVE_BYTES && reads.length > 0 && !isCopied ? sp?.register : undefined;
    const justPops = transfer?.kind === 'return' && by === loads.reduce((sum, { size }) => sum + size, 0);
    const move: Clause[] = moved && !justPops ? [{ kind: 'move-sp', register: moved.name, by }] : [];

    const isUnchanged = (register: Register): boolean =>
      writes.some((write) => write.register === register && write.before === write.after);
    const news = [...written].filter(([register]) => {
      if (register.group === 'system' && written.size > 1 && isUnchanged(register)) return false;
      return register.group !== 'flag' && register !== moved;
    });
    const effects = this.#effects(news);
    return by < 0 ? [...move, ...effects] : [...effects, ...move];
  }

  /** Loads into these registers, then any stores, then whatever else these registers were set to. */
  #effects(written: [Register, Value][]): Clause[] {
    const { loads, stores } = this.#record;
    const loaded: { name: string; term: Term }[] = [];
    const sets: Assignment[] = [];
    for (const [{ name, group }, value] of written) {
      const term = this.#terms.of(value, group === 'float');
      const widened = getWidening(value);
      const showsWidth = group !== 'float' && term.kind !== 'computed';
      if (term.kind === 'memory' && !widened) loaded.push({ name, term });
      else sets.push({ kind: 'set', register: name, term, widened: showsWidth ? widened : undefined });
    }
    const clauses: Clause[] = [];
    if (loaded.length > 0) clauses.push({ kind: 'load', address: getLowestAddress(loads), registers: loaded });
    if (stores.length > 0) {
      const terms = this.#happened(this.#ir.stores).map(({ value }) => this.#terms.of(value));
      clauses.push({ kind: 'store', address: getLowestAddress(stores), terms });
    }
    return [...clauses, ...dropShuffles(sets)];
  }

  #happened<Effect extends { when: Value }>(effects: readonly Effect[]): Effect[] {
    return effects.filter(({ when }) => this.#terms.evaluate(when) !== 0n);
  }

  #control(): Clause[] {
    const { transfer, index } = this.#record;
    const ir = this.#ir;
    if (!transfer || !ir.transfer) return [];
    const { target, taken, kind } = transfer;
    const session = this.#session;
    const sources = this.#terms.inputsOf(ir.transfer.target);
    const through = sources.find(({ value }) => session.getCodeAddress(value) === Number(target) || value === target);
    if (kind === 'exception-return') return [{ kind, target }];
    if (kind === 'call') return [{ kind, target, through, returnAddress: ir.next, ...this.#link() }];
    if (kind === 'jump') return [{ kind, target, taken, through, because: this.#terms.inputsOf(ir.transfer.when) }];
    const expected = session.evaluateAtStep(index, () => session.tracker.frames.top?.returnAddress);
    return [{ kind, target, through, home: expected === Number(target) }];
  }

  #link(): { link: string | undefined; stored: number } {
    const { writes, instruction } = this.#record;
    const { roles } = this.#session.tracker;
    const write = writes.find(
      ({ register }) =>
        roles.has(register, 'link') || (register.group === 'general' && register.whole !== instruction?.sp),
    );
    return { link: write?.register.name, stored: Number(write?.after ?? this.#ir.next) };
  }
}

/** What a library function or a system call has just handed back. */
function getResult(session: Session, { address, instruction, writes }: StepRecord): Term | undefined {
  const { machine } = session;
  const piece = session.findLibraryFunction(address)?.result;
  const name = instruction ? session.getConventionAt(address).integerResults[0] : piece?.register;
  const register = name === undefined ? undefined : machine.register(name);
  if (!register || !writes.some((write) => write.register.whole === register.whole)) return undefined;
  const bits = Math.min(register.bits, 8 * (piece?.size ?? Infinity));
  return { ...registerTerm(register, BigInt.asUintN(bits, machine.get(register))), bits };
}

function explainHostCode(session: Session, record: StepRecord): Clause[] {
  const { printed, transfer, exception } = record;
  const { machine } = session;
  const { streams } = session.space.library;
  const result = getResult(session, record);
  const clauses: Clause[] = printed > 0 ? [{ kind: 'print', bytes: printed }] : [];
  const usedStream = record.stores.some(({ address }) => address >= streams && address < streams + PAGE_SIZE);
  const unflushedCount = usedStream ? session.getUnflushedOutput().length : 0;
  if (unflushedCount > 0) clauses.push({ kind: 'buffer', bytes: unflushedCount });
  if (exception) clauses.push({ kind: 'exception', name: exception, target: machine.exactPc });
  else if (transfer?.kind === 'call')
    clauses.push({ kind: 'jump', target: transfer.target, taken: true, through: undefined, because: [] });
  else if (result) clauses.push({ kind: 'result', term: result });
  if (transfer && transfer.kind !== 'call')
    clauses.push({ kind: 'return', target: transfer.target, through: undefined, home: true });
  return clauses;
}

/** Explains the step that brought the session to where it is. */
export function explainStep(session: Session, record: StepRecord): Explanation {
  const { instruction, evaluate, trap, address } = record;
  if (!instruction || !evaluate) {
    const place = session.locate(address);
    const isLibrary = place?.kind === 'library' && !record.exception;
    return {
      actor: isLibrary ? { kind: 'library', name: place.name } : { kind: 'processor' },
      clauses: explainHostCode(session, record),
    };
  }
  const [name] = instruction.decoded.text(session.program.dialect).split(/\s/);
  const clauses = trap
    ? explainHostCode(session, record)
    : new Narrator(session, record, instruction.ir, evaluate).clauses();
  const { architecture, context } = session.machine;
  for (const [kind, nameIn] of [
    ['mode', architecture.modeOf],
    ['state', architecture.stateOf],
  ] as const) {
    if (nameIn && !record.exception && nameIn(context) !== nameIn(instruction.context))
      clauses.push({ kind, name: nameIn(context) });
  }
  return { actor: { kind: 'instruction', name }, clauses };
}
