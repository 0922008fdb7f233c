import type { Instruction } from '../instruction.ts';
import type { Machine } from '../machine.ts';
import { CONTEXT_WORD, joinWords } from '../registers.ts';

/** Instructions that usually run one after another. Only the last may call, return or jump through a register. */
export type Trace = readonly Instruction[];

const MAX_TRACE_INSTRUCTIONS = 64;

/** Where an instruction jumps, if that is written in it. */
export function getFixedJump({ ir: { transfer } }: Instruction): number | undefined {
  if (transfer?.kind !== 'jump') return undefined;
  const [low, high] = transfer.target.words;
  return low.kind === 'constant' && high.kind === 'constant' ? joinWords(low.value, high.value) : undefined;
}

function predictSuccessor(instruction: Instruction, { code }: Machine): Instruction | undefined {
  const { graph, transfer, next } = instruction.ir;
  const context = graph.state(CONTEXT_WORD);
  if (context.kind !== 'constant') return undefined;
  const following = code.find(next, context.value);
  if (!transfer) return following;
  const jump = getFixedJump(instruction);
  if (jump === undefined) return undefined;
  const target = code.find(jump, context.value);
  const isCertain = transfer.when.words[0].kind === 'constant';
  return isCertain || (target?.heat ?? 0) > (following?.heat ?? 0) ? target : following;
}

/** Follows the way that the program has most often gone, until it meets itself or the start of another trace. */
export function findTrace(entry: Instruction, machine: Machine, isStart: (at: Instruction) => boolean): Trace {
  const trace = [entry];
  while (trace.length < MAX_TRACE_INSTRUCTIONS) {
    const next = predictSuccessor(trace[trace.length - 1], machine);
    if (!next || trace.includes(next) || isStart(next) || machine.stopsAt(next.address)) break;
    trace.push(next);
  }
  return trace;
}
