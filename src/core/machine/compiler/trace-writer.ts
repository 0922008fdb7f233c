// The trace compiler's code generator: it turns one trace into the body of a JavaScript function.
//
// Every instruction of the trace is lowered into one shared IR graph, so guest registers live in local variables, and
// flags that nothing reads are never computed. They are written back to the machine's state only on an exit, and
// between a store and the next check. The code covers the common case alone. At a TLB miss, a trap, or anything that the
// monitor must hear of, it takes a side exit, and the interpreter resumes from the last write-back; so faults and
// findings are implemented once, there. A trace takes the fuel for all its steps on entry, and each exit says how many
// it did not execute. It returns a `TraceExit`, which names the next trace if that has been compiled.
import type { Node } from '../graph.ts';
import type { Instruction } from '../instruction.ts';
import type { IrBuilder, Transfer } from '../ir-builder.ts';
import {
  WRITTEN_SINCE_TRANSFER,
  WRITTEN_IN_FRAME,
  FRAME_ID,
  WATCHED,
  TAG,
  type Monitor,
  type RegisterMask,
} from '../monitor.ts';
import { CONTEXT_WORD, joinWords, PC_WORD } from '../registers.ts';
import { AccessWriter, type Accessor } from './access-writer.ts';
import { TraceExit } from './trace-exit.ts';
import { Script } from './script.ts';
import { getFixedJump, type Trace } from './trace.ts';

/** What has happened before the instruction at `index`, and is not yet in the machine's state. */
interface PendingState {
  readonly index: number;
  readonly words: ReadonlyMap<number, Node>;
  /** The registers written since the trace began. */
  readonly written: RegisterMask;
}

type GetExit = (address: number, context: number) => TraceExit;

const REPORTS = { call: 'called', return: 'returned', jump: 'jumpedIndirectly', 'exception-return': 'leftException' };
const HALVES = [0, 1];
const PAUSED = new TraceExit('paused');

/** In generated source, K is the monitor's register masks, and `clock.fuel` the number of steps left. */
export class TraceWriter {
  readonly script = new Script();
  readonly #trace: Trace;
  readonly #getExit: GetExit;
  readonly #accesses: AccessWriter;
  readonly #checked = new Set<Node>();
  #now: PendingState = { index: 0, words: new Map(), written: [0, 0] };
  #saved = this.#now;
  #hasStored = false;
  /** The registers already known not to be watched. */
  readonly #cleared: RegisterMask = [0, 0];

  constructor(trace: Trace, guard: Monitor['guard'], getExit: GetExit) {
    this.#trace = trace;
    this.#getExit = getExit;
    this.#accesses = new AccessWriter(this.script, guard);
  }

  write(): string {
    const { script } = this;
    script.add(`const fuel=clock.fuel=clock.fuel-${this.#trace.length}|0;if(fuel<0)${this.#emitSideExit(0)}`);
    script.add('const M=memory.view;let i=0,w=0;');
    if (this.#trace.some(({ ir }) => ir.stores.length > 0)) script.add(`const stamp=K[${FRAME_ID}];`);
    this.#trace.forEach((instruction, index) => {
      if (index === 0 || this.#trace[index - 1].ir.transfer) this.#beginBlock(index);
      const ir = this.#emitInstruction(instruction);
      const successor = this.#trace.at(index + 1);
      if (!successor) script.add(this.#emitWriteBack() + this.#emitEnding(instruction, ir));
      else if (ir.transfer) this.#emitBranch(instruction, ir.transfer, successor.address);
    });
    return script.finish();
  }

  /** Takes a side exit if the block would read a register that the monitor is watching. */
  #beginBlock(start: number): void {
    const end = this.#trace.findIndex(({ ir }, index) => index >= start && ir.transfer);
    const tests = HALVES.flatMap((half) => {
      let needed = 0;
      let written = this.#now.written[half];
      for (const { inputMask, outputMask } of this.#trace.slice(start, end < 0 ? undefined : end + 1)) {
        needed |= inputMask[half] & ~written & ~this.#cleared[half];
        written |= outputMask[half];
      }
      this.#cleared[half] |= needed;
      return needed ? [`(K[${WATCHED + half}]&~K[${WRITTEN_SINCE_TRANSFER + half}]&${needed})!==0`] : [];
    });
    const { script } = this;
    if (tests.length > 0) script.add(`if(${tests.join('||')})${this.#emitSideExit(script.graph.nodes.length)}`);
  }

  #emitInstruction(instruction: Instruction): IrBuilder {
    const { script } = this;
    const { graph } = script;
    const position = graph.nodes.length;
    const accessor = (): Accessor => ({
      instruction,
      sp: graph.state(instruction.sp.word),
      emitSideExit: (crossesPage) => this.#emitSideExit(position, crossesPage ? instruction : undefined),
    });
    const before = accessor();
    const ir = instruction.lower(graph);
    const after = accessor();
    for (const load of ir.loads) this.#accesses.load(load, before);
    for (const { when } of ir.raises) {
      const [condition] = when.words;
      if (!this.#checked.has(condition)) script.add(`if(${script.use(condition)}!==0)${this.#emitSideExit(position)}`);
      this.#checked.add(condition);
    }
    const tags = instruction.storedBits.map((bit) => this.#emitTag(bit));
    script.add(ir.stores.map((store, index) => this.#accesses.store(store, after, tags[index])).join(''));
    this.#hasStored ||= ir.stores.length > 0;
    const { index, words, written } = this.#now;
    this.#now = {
      index: index + 1,
      words: new Map([...words, ...[...ir.assigned].map((word) => [word, graph.state(word)] as const)]),
      written: [written[0] | instruction.outputMask[0], written[1] | instruction.outputMask[1]],
    };
    return ir;
  }

  #emitTag(bit: number): string {
    const half = bit >> 5;
    if (bit === TAG.noRegister || this.#now.written[half] & (1 << bit)) return `${bit}`;
    return `((K[${WRITTEN_SINCE_TRANSFER + half}]|K[${WRITTEN_IN_FRAME + half}])&${1 << bit}?${bit}:${bit | TAG.incoming})`;
  }

  /** A store cannot be taken back, so after one the registers catch up, at `position`, before any side exit. */
  #emitSideExit(position: number, crossingInstruction?: Instruction): string {
    if (this.#hasStored) {
      this.script.add(this.#emitWriteBack(), position);
      this.#saved = this.#now;
      this.#hasStored = false;
    }
    const [trace, { index }] = [this.#trace, this.#saved];
    const pageCrossing = crossingInstruction && { by: crossingInstruction, entry: trace[0] };
    return this.#emitExit(new TraceExit('side-exit', trace[index].address, trace.length - index, pageCrossing));
  }

  #emitWriteBack(): string {
    const [now, saved] = [this.#now, this.#saved];
    const words = [...now.words]
      .filter(([word, node]) => saved.words.get(word) !== node)
      .map(([word, node]) => `R[${word}]=${this.script.use(node)};`);
    const marks = HALVES.filter((half) => now.written[half] !== saved.written[half]).map(
      (half) => `K[${WRITTEN_SINCE_TRANSFER + half}]|=${now.written[half]};`,
    );
    return [...words, ...marks].join('');
  }

  /** Leaves if a jump does not go the way that the trace does. */
  #emitBranch(instruction: Instruction, { when }: Transfer, expected: number): void {
    const { next } = instruction.ir;
    const [test, other] = expected === next ? ['!==', getFixedJump(instruction) ?? next] : ['===', next];
    const restoreFuel = `clock.fuel=fuel+${this.#trace.length - this.#now.index};`;
    const [condition] = when.words;
    if (condition.kind === 'constant' && (condition.value === 0) === (expected === next)) return;
    this.script.addIf(
      `${this.script.use(condition)}${test}0`,
      () => this.#emitWriteBack() + restoreFuel + this.#emitJump(other),
    );
  }

  #emitEnding(instruction: Instruction, { transfer, next }: IrBuilder): string {
    if (!transfer) return this.#emitJump(next);
    const condition = this.script.use(transfer.when.words[0]);
    return `if(${condition}!==0){${this.#emitTransfer(instruction, transfer)}}${this.#emitJump(next)}`;
  }

  #emitTransfer(instruction: Instruction, { kind, target }: Transfer): string {
    const { script } = this;
    const jump = getFixedJump(instruction);
    if (jump !== undefined) return this.#emitJump(jump);
    const [low, high] = target.words;
    const known = low.kind === 'constant' && high.kind === 'constant';
    const report = `monitor.${REPORTS[kind]}(${script.hold(instruction.site)},clock.last-fuel)`;
    const onward = known ? this.#emitJump(joinWords(low.value, high.value)) : 'return dispatch();';
    return `${setPc(script.use(low), script.use(high))}if(${report})${this.#emitExit(PAUSED)}${onward}`;
  }

  #emitJump(address: number): string {
    const context = this.script.graph.state(CONTEXT_WORD);
    if (context.kind === 'constant') return this.#emitExit(this.#getExit(address, context.value));
    return `${setPc(address | 0, Math.floor(address / 2 ** 32))}return dispatch();`;
  }

  #emitExit(exit: TraceExit): string {
    return `return ${this.script.hold(exit)};`;
  }
}

function setPc(low: string | number, high: string | number): string {
  return `R[${PC_WORD}]=${low};R[${PC_WORD + 1}]=${high};`;
}
