import type { Fields } from '../fixed-width/pattern.ts';
import { printTemplate, type Piece } from '../fixed-width/template.ts';
import { printOperand, type RegisterOperand } from './operand.ts';
import type { Form, InstructionDefinition } from './definition.ts';

export const DIALECTS = ['gnu', 'apple'] as const;

/** The operand whose arrangement Apple's syntax moves to the mnemonic, as in `add.4s v0, v1, v2`. */
export function findFirstVector(form: Form): RegisterOperand | undefined {
  return form.operands.find((operand) => operand.kind === 'register' && operand.arrangement) as RegisterOperand;
}

export function disassemble(
  definition: InstructionDefinition,
  form: Form,
  f: Fields,
  address: number,
  dialect?: string,
): string {
  const moved = dialect === 'apple' ? findFirstVector(form)?.arrangement?.(f) : undefined;
  const isSet = (pieces: Piece[]): boolean =>
    definition.operandsIn(pieces).some(({ fields }) => fields.some((field) => f[field]));
  const shown = (pieces: Piece[]): Piece[] =>
    pieces.flatMap((piece) => (piece.kind !== 'optional' ? piece : isSet(piece.pieces) ? shown(piece.pieces) : []));
  const print = (pieces: Piece[]): string =>
    printTemplate(shown(pieces), (name) => printOperand(definition.operands[name], f, address, !!moved) ?? '');
  return print(form.mnemonic) + (moved ? `.${moved}` : '') + print(form.pieces);
}
