import type { InstructionDefinition } from '../definition.ts';
import { INTEGER_INSTRUCTIONS } from './integer.ts';
import { SSE_FLOAT } from './sse-float.ts';
import { SSE_INTEGER } from './sse-integer.ts';
import { SSE_MOVES } from './sse-moves.ts';
import { SSE_SHUFFLES } from './sse-shuffles.ts';
import { X87 } from './x87.ts';

export const INSTRUCTIONS: readonly InstructionDefinition[] = [
  INTEGER_INSTRUCTIONS,
  SSE_MOVES,
  SSE_FLOAT,
  SSE_INTEGER,
  SSE_SHUFFLES,
  X87,
].flat();
