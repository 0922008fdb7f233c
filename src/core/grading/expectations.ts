import { readResult } from '../abi/transfer.ts';
import { computeLayout, type CType } from '../abi/types.ts';
import { formatHex } from '../bytes.ts';
import { Trapped } from '../machine/trap.ts';
import type { Session } from '../session/session.ts';
import { toInteger, type Caller } from './caller.ts';
import type { Expectation } from './cases.ts';
import { encode, getPointee, show, usesHex } from './values.ts';

export type Subject =
  { kind: 'result' | 'output' | 'exit' } | { kind: 'register' | 'argument' | 'memory'; name: string };

/** Both as a case would write them. */
export interface Comparison {
  subject: Subject;
  actual: string;
  expected: string;
}

/** How far past the expected length a wrong text is quoted. */
const QUOTED_EXCESS = 40;

function readString({ machine }: Session, address: bigint, limit: number): string | undefined {
  const bytes: number[] = [];
  try {
    while (bytes.length < limit) {
      const byte = machine.processor.load(address + BigInt(bytes.length), 1);
      if (byte === 0n) break;
      bytes.push(Number(byte));
    }
  } catch (thrown) {
    if (thrown instanceof Trapped) return undefined;
    throw thrown;
  }
  return new TextDecoder().decode(Uint8Array.from(bytes));
}

/** Reads what an expectation speaks of, from a run that has ended. */
export function compare(session: Session, caller: Caller, { name, bytes, value }: Expectation): Comparison {
  const { machine, target, stop } = session;
  const { call, model } = caller;
  const numbers = (subject: Subject, type: CType, actual: bigint): Comparison => ({
    subject,
    actual: show(actual, type, model, usesHex(value)),
    expected: show(encode(value, type, caller), type, model, usesHex(value)),
  });
  const pointedAt = (subject: Subject, address: bigint, element: () => CType): Comparison => {
    if (value.kind === 'string') {
      const text = readString(session, address, 4 * value.value.length + QUOTED_EXCESS);
      return {
        subject,
        actual: JSON.stringify(text) ?? formatHex(address),
        expected: JSON.stringify(value.value),
      };
    }
    const type: CType =
      value.kind === 'array' ? { kind: 'array', element: element(), length: value.items.length } : element();
    let actual = 0n;
    for (let offset = computeLayout(type, model).size - 1; offset >= 0; offset--)
      actual = (actual << 8n) | machine.memory.peekValue(Number(address) + offset, 1);
    return numbers(subject, type, actual);
  };

  if (name === undefined) {
    const type = call?.placement.result?.type;
    if (!call || !type) throw new Error('only a function that returns a value has a result');
    const result = readResult(machine.processor, target, call.placement, call.resultBuffer);
    return value.kind === 'string'
      ? pointedAt({ kind: 'result' }, result, () => type)
      : numbers({ kind: 'result' }, type, result);
  }
  if (bytes) {
    const cell = toInteger(8 * (bytes === 'word' ? model.pointer : bytes));
    return pointedAt({ kind: 'memory', name }, BigInt(caller.addressOf(name)), () => cell);
  }
  const index = call?.prototype.labels.findIndex((label) => label.name === name) ?? -1;
  const buffer = call?.buffers[index];
  if (call && buffer)
    return pointedAt({ kind: 'argument', name }, BigInt(buffer.address), () =>
      getPointee(call.signature, call.prototype.labels[index].text, session.target),
    );
  if (name === 'output' && value.kind === 'string') {
    const printed = machine.output.text('stdout').slice(0, value.value.length + QUOTED_EXCESS);
    return { subject: { kind: 'output' }, actual: JSON.stringify(printed), expected: JSON.stringify(value.value) };
  }
  if (name === 'exit') return numbers({ kind: 'exit' }, toInteger(32), stop?.kind === 'exit' ? BigInt(stop.code) : -1n);
  return numbers({ kind: 'register', name }, toInteger(machine.register(name).bits), machine.get(name));
}
