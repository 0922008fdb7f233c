import type { Node } from './graph.ts';
import type { Instruction } from './instruction.ts';
import { scratch } from './helper.ts';
import type { Access } from './ir-builder.ts';
import type { Machine } from './machine.ts';
import type { Memory } from './memory.ts';
import { WRITTEN_SINCE_TRANSFER, RED_ZONE, FRAME_ID, WATCHED, storeTag } from './monitor.ts';
import type { StepRecord } from './record.ts';
import { joinWords, PC_WORD, readRegister, type Register } from './registers.ts';
import { raise, type AccessKind } from './trap.ts';
import type { Value } from './value.ts';

const transit = new Int32Array(4);
/** Its first bytes, by how many. */
const transitBytes = Array.from(
  { length: transit.byteLength + 1 },
  (_, size) => new Uint8Array(transit.buffer, 0, size),
);

function evaluate(values: Int32Array, { words }: Value): bigint {
  return words.reduceRight((value, word) => (value << 32n) | BigInt(values[word.id] >>> 0), 0n);
}

function isSet(values: Int32Array, condition: Value): boolean {
  return values[condition.words[0].id] !== 0;
}

function getAddress(values: Int32Array, { address: { words } }: Access): number {
  return joinWords(values[words[0].id], values[words[1].id]);
}

/** A load that would fault yields nothing here; `checkAccesses` then raises the fault, after any earlier trap. */
function load(node: Node, values: Int32Array, memory: Memory): void {
  const [low, high, condition] = node.inputs;
  if (values[condition.id] === 0) return;
  transit[0] = transit[1] = transit[2] = transit[3] = 0;
  memory.read(joinWords(values[low.id], values[high.id]), transitBytes[node.value]);
  for (let word = 0; 4 * word < node.value; word++) values[node.id + 1 + word] = transit[word];
}

function compute({ program, values }: Instruction, state: Int32Array, memory: Memory): void {
  for (const node of program) {
    const { id, kind, inputs, operate } = node;
    if (operate) values[id] = operate(values[inputs[0].id], values[inputs[1].id], values[inputs[2].id]);
    else if (kind === 'state') values[id] = state[node.value];
    else if (kind === 'load') load(node, values, memory);
    else if (node.helper) {
      for (let word = 0; word < inputs.length; word++) scratch.i32[word] = values[inputs[word].id];
      node.helper();
      for (let word = 0; word < node.value; word++) values[id + 1 + word] = scratch.i32[word];
    }
  }
}

function checkAccesses(accesses: Access[], kind: AccessKind, values: Int32Array, memory: Memory): void {
  for (const access of accesses) {
    const size = access.value.bits / 8;
    if (!isSet(values, access.when) || memory.denied(getAddress(values, access), size, kind) === undefined) continue;
    memory.check(evaluate(values, access.address), size, kind);
  }
}

function reachesBelowSp({ ir, values, sp }: Instruction, { state, monitor }: Machine): boolean {
  const after = (word: number): number => (ir.assigned.has(word) ? values[ir.graph.state(word).id] : state[word]);
  const wide = sp.bits > 32;
  const lowest = Math.min(
    joinWords(state[sp.word], wide ? state[sp.word + 1] : 0),
    joinWords(after(sp.word), wide ? after(sp.word + 1) : 0),
  );
  const { redZone, reach } = monitor.guard;
  const isBelow = (access: Access, allowance: number): boolean => {
    const distance = lowest - getAddress(values, access);
    return distance > allowance && distance <= redZone + reach && isSet(values, access.when);
  };
  return (
    ir.loads.some((access) => isBelow(access, monitor.registerMasks[RED_ZONE])) ||
    ir.stores.some((access) => isBelow(access, redZone))
  );
}

function reportToMonitor(instruction: Instruction, machine: Machine): void {
  const { ir, values, inputMask } = instruction;
  const { monitor, steps } = machine;
  const { registerMasks } = monitor;
  for (let half = 0; half < 2 && isSet(values, ir.when); half++) {
    let watched = inputMask[half] & registerMasks[WATCHED + half] & ~registerMasks[WRITTEN_SINCE_TRANSFER + half];
    for (; watched !== 0; watched &= watched - 1)
      monitor.readWatched(32 * half + 31 - Math.clz32(watched & -watched), steps);
  }
  const accesses = ir.loads.length + ir.stores.length;
  if (accesses > 0 && instruction.guarded && reachesBelowSp(instruction, machine)) monitor.accessedBelowSp(steps);
}

/** Fills in the record, short of the new register values. Call it before anything is written. */
function describe(record: StepRecord, { ir, inputs, values }: Instruction, { state, memory }: Machine): void {
  const happened = <Effect extends { when: Value }>(effects: Effect[]): Effect[] =>
    effects.filter(({ when }) => isSet(values, when));
  const accessed = (access: Access): StepRecord['loads'][number] => ({
    address: getAddress(values, access),
    size: access.value.bits / 8,
    value: evaluate(values, access.value),
  });
  const written = new Set<Register>(happened(ir.writes).map(({ register }) => register));
  record.skipped = !isSet(values, ir.when);
  record.reads = inputs.map((register) => ({ register, value: readRegister(state, register) }));
  record.writes = [...written].map((register) => ({
    register,
    before: readRegister(state, register),
    after: 0n,
    wholeBefore: readRegister(state, register.whole),
  }));
  record.loads = happened(ir.loads).map(accessed);
  record.stores = happened(ir.stores)
    .map(accessed)
    .map((store) => ({ ...store, before: memory.peekValue(store.address, store.size) }));
  if (ir.transfer) {
    const { kind, target, when } = ir.transfer;
    record.transfer = { kind, target: evaluate(values, target), taken: isSet(values, when) };
  }
}

function commit(
  { ir, values, outputs, storedBits, outputMask, sp }: Instruction,
  { state, memory, monitor }: Machine,
): void {
  for (const { word, id } of outputs) state[word] = values[id];
  ir.stores.forEach((store, index) => {
    if (!isSet(values, store.when)) return;
    store.value.words.forEach((word, position) => (transit[position] = values[word.id]));
    const bytes = transitBytes[store.value.bits / 8];
    const isBelowSp = ((values[store.address.words[0].id] - state[sp.word]) | 0) < 0;
    const stamp = monitor.registerMasks[FRAME_ID] + Number(isBelowSp);
    memory.poke(getAddress(values, store), bytes, storeTag(monitor.registerMasks, storedBits[index]), stamp);
  });
  monitor.registerMasks[WRITTEN_SINCE_TRANSFER] |= outputMask[0];
  monitor.registerMasks[WRITTEN_SINCE_TRANSFER + 1] |= outputMask[1];
}

/** Runs one instruction, all or nothing. Returns whether the monitor asked for a pause. */
export function interpret(instruction: Instruction, machine: Machine, record: StepRecord | undefined): boolean {
  const { ir, values, site } = instruction;
  const { state, memory, monitor, steps } = machine;
  compute(instruction, state, memory);
  if (record) {
    const kept = values.slice();
    record.instruction = instruction;
    record.evaluate = (value) => evaluate(kept, value);
  }
  for (const { trap, when } of ir.raises) if (isSet(values, when)) raise(trap);
  checkAccesses(ir.loads, 'read', values, memory);
  checkAccesses(ir.stores, 'write', values, memory);

  reportToMonitor(instruction, machine);
  if (record) describe(record, instruction, machine);
  commit(instruction, machine);
  if (record) for (const write of record.writes) write.after = readRegister(state, write.register);

  const { transfer } = ir;
  if (!transfer || !isSet(values, transfer.when)) {
    machine.pc = ir.next;
    return false;
  }
  const [low, high] = transfer.target.words;
  state[PC_WORD] = values[low.id];
  state[PC_WORD + 1] = values[high.id];
  if (transfer.kind === 'call') return monitor.called(site, steps);
  if (transfer.kind === 'return') return monitor.returned(site, steps);
  if (transfer.kind === 'exception-return') return monitor.leftException();
  return low.kind !== 'constant' && monitor.jumpedIndirectly(site, steps);
}
