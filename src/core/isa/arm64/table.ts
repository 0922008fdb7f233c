import { CONVERSION_INSTRUCTIONS } from './float/conversion.ts';
import { FLOAT_MEMORY_INSTRUCTIONS } from './float/memory.ts';
import { SCALAR_INSTRUCTIONS } from './float/scalar.ts';
import { INTEGER_INSTRUCTIONS } from './integer/index.ts';
import type { InstructionDefinition } from './definition.ts';
import { FLOAT_LANE_INSTRUCTIONS } from './vector/float.ts';
import { INTEGER_LANE_INSTRUCTIONS } from './vector/integer.ts';
import { VECTOR_MOVE_INSTRUCTIONS } from './vector/moves.ts';
import { RESIZING_INSTRUCTIONS } from './vector/resizing.ts';
import { VECTOR_SHIFT_INSTRUCTIONS } from './vector/shifts.ts';
import { SHUFFLE_INSTRUCTIONS } from './vector/shuffles.ts';
import { STRUCTURE_INSTRUCTIONS } from './vector/structures.ts';

export const INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...INTEGER_INSTRUCTIONS,
  ...FLOAT_MEMORY_INSTRUCTIONS,
  ...SCALAR_INSTRUCTIONS,
  ...CONVERSION_INSTRUCTIONS,
  ...VECTOR_MOVE_INSTRUCTIONS,
  ...INTEGER_LANE_INSTRUCTIONS,
  ...FLOAT_LANE_INSTRUCTIONS,
  ...RESIZING_INSTRUCTIONS,
  ...VECTOR_SHIFT_INSTRUCTIONS,
  ...SHUFFLE_INSTRUCTIONS,
  ...STRUCTURE_INSTRUCTIONS,
];
