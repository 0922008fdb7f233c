import type { InstructionDefinition } from '../definition.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { BITS } from './bits.ts';
import { CONDITIONAL } from './conditional.ts';
import { CONTROL } from './control.ts';
import { DECIMAL } from './decimal.ts';
import { MOVES } from './moves.ts';
import { SHIFTS } from './shifts.ts';
import { STACK } from './stack.ts';
import { STRINGS } from './strings.ts';

/** Where two encodings of a statement are equally short, the assembler takes the earlier definition, as GNU as does. */
export const INTEGER_INSTRUCTIONS: readonly InstructionDefinition[] = [
  CONTROL,
  STACK,
  MOVES,
  ARITHMETIC,
  SHIFTS,
  BITS,
  CONDITIONAL,
  STRINGS,
  DECIMAL,
].flat();
