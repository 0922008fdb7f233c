import type { Decoded } from './architecture.ts';
import { Graph, type Node } from './graph.ts';
import { IrBuilder, type Access } from './ir-builder.ts';
import { createRegisterMask, TAG, type Monitor, type RegisterMask, type TransferSite } from './monitor.ts';
import { countWords, type Register } from './registers.ts';

/** A decoded instruction at one address, lowered and ready to run. */
export class Instruction {
  readonly decoded: Decoded;
  readonly address: number;
  readonly context: number;
  readonly bytes: Uint8Array;
  readonly ir: IrBuilder;
  /** The stack pointer, as its context banks it. */
  readonly sp: Register;
  /** The registers whose old values matter to it: not `eax` in `xor eax, eax`, nor the half that `movt` keeps. */
  readonly inputs: readonly Register[];
  readonly inputMask: RegisterMask;
  readonly outputMask: RegisterMask;
  /** For each store, the monitor's bit for the register that it stores. */
  readonly storedBits: readonly number[];
  /** Whether its accesses are checked against sp. */
  readonly guarded: boolean;
  readonly site: TransferSite;
  /** The micro-ops that have to run, and the value of every node after they last did. */
  readonly program: readonly Node[];
  readonly values: Int32Array;
  /** Each state word that it may change, and the node that has the new value. */
  readonly outputs: readonly { word: number; id: number }[];
  /** How often a run has arrived here by a branch, and found no compiled code. */
  heat = 0;
  isCompiled = false;
  /** Set once its access and the nearby ones after it have been seen to lie on two pages. */
  crossesPage = false;

  constructor(decoded: Decoded, address: number, context: number, bytes: Uint8Array, sp: Register, monitor: Monitor) {
    this.decoded = decoded;
    this.address = address;
    this.context = context;
    this.bytes = bytes;
    this.sp = sp;
    const ir = this.lower(new Graph());
    this.ir = ir;
    const { nodes } = ir.graph;
    this.program = nodes.filter((node) => node.kind !== 'constant' && node.kind !== 'result');
    this.values = new Int32Array(nodes.map((node) => (node.kind === 'constant' ? node.value : 0)));
    this.outputs = Array.from(ir.assigned, (word) => ({ word, id: ir.graph.state(word).id }));
    this.site = { address, next: ir.next, popped: ir.transfer?.popped ?? 0, spWord: sp.word };
    this.inputs = findInputs(ir);

    const getMarkBit = (register: Register | undefined): number => (register ? monitor.getMaskBit(register) : -1);
    const stored = ir.stores.map(getStoredRegister);
    // A compiler's push may be there only to move sp, whatever the register holds.
    const ignored = ir.assigned.has(sp.word) && !monitor.guard.checksPushes ? stored : [];
    this.storedBits = stored.map((register) => getMarkBit(register) & TAG.noRegister);
    this.inputMask = createRegisterMask(this.inputs.filter((register) => !ignored.includes(register)).map(getMarkBit));
    this.outputMask = createRegisterMask(ir.writes.map(({ register }) => getMarkBit(register)));
    const { reach, onlyThroughSp } = monitor.guard;
    this.guarded = reach > 0 && (!onlyThroughSp || this.inputs.includes(sp));
    for (const { register } of ir.writes) monitor.willWrite(register);
  }

  /** Appends its micro-ops to a graph. */
  lower(graph: Graph): IrBuilder {
    const builder = new IrBuilder(graph, this.address, this.decoded.length, this.context);
    this.decoded.lower(builder);
    return builder;
  }
}

function getStoredRegister({ value }: Access): Register | undefined {
  const origin = value.origin.kind === 'resized' ? value.origin.operand.origin : value.origin;
  return origin.kind === 'register' ? origin.register : undefined;
}

/** What a word's new value depends on, apart from bits of the old one that merely stay. */
function findNewBitSources(node: Node, word: number): Node[] {
  const isOld = (candidate: Node): boolean => candidate.kind === 'state' && candidate.value === word;
  const [first, second, third] = node.inputs;
  if (isOld(node)) return [];
  if (node.kind === 'select' && isOld(third)) return [first, ...findNewBitSources(second, word)];
  const merges = node.kind === 'or' && first.kind === 'and' && first.inputs[1].kind === 'constant';
  return merges && isOld(first.inputs[0]) ? [second] : [node];
}

function findInputs({ graph, assigned, loads, stores, raises, transfer, reads }: IrBuilder): Register[] {
  const needed = graph.reachable([
    ...[...assigned].flatMap((word) => findNewBitSources(graph.state(word), word)),
    ...[...loads, ...stores].flatMap(({ address, value, when }) =>
      [address, value, when].flatMap(({ words }) => words),
    ),
    ...raises.flatMap(({ when }) => when.words),
    ...(transfer ? [...transfer.target.words, ...transfer.when.words] : []),
  ]);
  const words = graph.nodes.filter((node) => node.kind === 'state' && needed[node.id]).map((node) => node.value);
  const matters = ({ word, offset, bits }: Register): boolean =>
    words.some((used) => used >= word + (offset >> 5) && used < word + countWords(offset + bits));
  return [...new Set(reads.map(({ register }) => register))].filter(matters);
}
