import { TARGETS } from '../../abi/targets.ts';
import { createCursor } from '../../assembler/cursor.ts';
import { expectEnd } from '../../syntax/expect.ts';
import { evaluate } from '../../assembler/evaluate.ts';
import { reject, AssemblyError } from '../../syntax/problem.ts';
import type { InstructionReader, Site } from '../../syntax/syntax.ts';
import type { Decoded } from '../../machine/architecture.ts';
import { show } from '../../testing/show.ts';
import { setUp, type Subject } from './check-state.ts';
import type { Recording } from './recording.ts';
import { CODE } from './sample.ts';
import { createStartingState } from './state.ts';

/** One instruction of a sample, as our decoder sees the real bytes. */
interface Found {
  address: number;
  context: number;
  bytes: Uint8Array;
  decoded: Decoded | undefined;
}

function createReader(subject: Subject, mode: Recording['mode'], pasted: boolean, dialect?: string): InstructionReader {
  const reader = subject.syntax.createReader({ target: TARGETS[`${subject.name}-linux`], dialect, pasted });
  if (subject.name === 'armv7') reader.directive('.syntax', createCursor('unified'));
  if (mode === 'thumb') reader.directive('.thumb', createCursor(''));
  if (mode === 'intel' && !dialect) reader.directive('.intel_syntax', createCursor('noprefix'));
  return reader;
}

/** A site in a program whose only symbol is `.`. */
function createSite(address: number, exactLength: number | undefined): Site {
  const here = { value: BigInt(address), base: {} };
  return {
    address,
    exactLength,
    minimumLength: 0,
    resolve(expression) {
      const { value, base } = evaluate(expression, (leaf) => {
        const found = leaf.kind === 'symbol' ? leaf.name : leaf.modifier;
        return found === '.' ? here : reject({ kind: 'expected', required: '.', found }, leaf.column);
      });
      return { value, absolute: !base, near: base === here.base, pointerTag: undefined };
    },
    literal() {
      throw new Error('A sample has no literal pool');
    },
  };
}

/** The bytes, or why there are none. */
function encode(reader: InstructionReader, line: string, address: number, exactLength?: number): Uint8Array | string {
  try {
    const cursor = createCursor(line);
    const encoder = reader.instruction(cursor);
    expectEnd(cursor);
    return encoder(createSite(address, exactLength));
  } catch (thrown) {
    if (!(thrown instanceof AssemblyError)) throw thrown;
    return `"${line}" is rejected: ${show(thrown.problem)}`;
  }
}

/** How our bytes differ from the real assembler's. */
export function checkBytes(subject: Subject, { lines, mode, bytes }: Recording): string[] {
  const reader = createReader(subject, mode, false);
  let ours = '';
  for (const line of lines) {
    const encoded = encode(reader, line, CODE + ours.length / 2);
    if (typeof encoded === 'string') return [encoded];
    ours += encoded.toHex();
  }
  return ours === bytes.toHex() ? [] : [`bytes: real ${bytes.toHex()}, ours ${ours}`];
}

function decodeInstructions(subject: Subject, { bytes, given, mode }: Recording): Found[] {
  const registers = { ...given.registers, thumb: BigInt(mode === 'thumb') };
  const machine = setUp(subject, bytes, createStartingState(subject.name, { ...given, registers }));
  const found: Found[] = [];
  for (let address = CODE, { context } = machine; address < CODE + bytes.length;) {
    const decoded = subject.architecture.decode(machine.memory.peek(address, 16), address, context);
    const next = decoded ? address + decoded.length : CODE + bytes.length;
    found.push({ address, context, decoded, bytes: bytes.subarray(address - CODE, next - CODE) });
    // Only running an instruction tells the context of the next, as in an IT block.
    if (next < CODE + bytes.length && machine.pc === address && !machine.stop) machine.step();
    if (machine.pc === next) context = machine.context;
    address = next;
  }
  return found;
}

/** How the disassembly, read as a paste in each dialect, fails to give the same instructions. */
export function checkRoundTrip(subject: Subject, recording: Recording): string[] {
  const instructions = decodeInstructions(subject, recording);
  const unknown = instructions.find(({ decoded }) => !decoded);
  if (unknown) return [`${unknown.bytes.toHex()} does not decode`];
  return subject.architecture.dialects.flatMap((dialect) => {
    const reader = createReader(subject, recording.mode, true, dialect);
    return instructions.flatMap(({ address, context, bytes, decoded }) => {
      const text = decoded?.text(dialect) ?? '';
      const again = encode(reader, text, address, bytes.length);
      if (typeof again === 'string') return [`${dialect} disassembly ${again}`];
      // Some instructions have two encodings of one length, and the text cannot say which it was.
      const same =
        again.toHex() === bytes.toHex() || subject.architecture.decode(again, address, context)?.text(dialect) === text;
      return same ? [] : [`${dialect} disassembly "${text}" assembles to ${again.toHex()}, not ${bytes.toHex()}`];
    });
  });
}

/** The definitions of the instruction table that no recording decodes to. */
export function findUnsampledDefinitions(subject: Subject, recordings: Recording[]): string[] {
  const { definitions } = subject.sampleSet;
  const sampled = new Set(
    recordings
      .flatMap((recording) => decodeInstructions(subject, recording))
      .map(({ bytes, context, decoded }) => (definitions ? definitions.of(bytes, context) : decoded?.name)),
  );
  const all = definitions?.all ?? subject.syntax.reference().map(({ name }) => name);
  return [...new Set(all)].filter((definition) => !sampled.has(definition));
}
