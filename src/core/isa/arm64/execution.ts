import type { IrBuilder } from '../../machine/ir-builder.ts';
import type { Register } from '../../machine/registers.ts';
import type { Operand, Value } from '../../machine/value.ts';
import { ALWAYS, evaluateConditionCode } from '../fixed-width/conditions.ts';
import type { Fields } from '../fixed-width/pattern.ts';
import { getOperandNumber, type NumberOperand } from './operand.ts';
import { FLAGS, registers } from './registers.ts';
import { findRegisterName, type Form, type InstructionDefinition } from './definition.ts';

/** What a definition's semantics work with. A register is named by its field, and has the width that the definition's syntax gives it. */
export interface Execution {
  builder: IrBuilder;
  f: Fields;
  /** `next` counts on through a register list. */
  get: (field: string, next?: number) => Value;
  set: (field: string, value: Operand, next?: number) => void;
  bitsOf: (field: string) => number;
  /** The value of a number operand, or the address of a label. */
  number: (operand: string) => number;
  /** The same, where it may need all of 64 bits. */
  constant: (operand: string, bits: number) => Value;
}

export type Semantics = (x: Execution) => void;

export function execute(definition: InstructionDefinition, form: Form, f: Fields, builder: IrBuilder): void {
  const view = (field: string, next = 0): string =>
    findRegisterName(form, field)?.view({ ...f, [field]: (f[field] + next) % 32 }) ?? '';
  // Only the zero registers are missing from the file.
  const find = (field: string, next?: number): Register | undefined => registers.find(view(field, next));
  const bitsOf = (field: string): number => find(field)?.bits ?? (view(field) === 'wzr' ? 32 : 64);
  const valueOf = (name: string): number | bigint =>
    getOperandNumber(definition.operands[name] as NumberOperand, f, builder.address) ?? 0;
  definition.semantics({
    builder,
    f,
    bitsOf,
    get(field, next) {
      const register = find(field, next);
      return register ? builder.read(register) : builder.constant(bitsOf(field), 0);
    },
    set(field, value, next) {
      const register = find(field, next);
      if (register) builder.write(register, value);
    },
    number: (name) => Number(valueOf(name)),
    constant: (name, bits) => builder.constant(bits, valueOf(name)),
  });
}

export function read(builder: IrBuilder, name: string): Value {
  return builder.read(registers.get(name));
}

export function write(builder: IrBuilder, name: string, value: Operand): void {
  builder.write(registers.get(name), value);
}

/** Whether the definition's `cond` holds. */
export function evaluateCondition({ builder, f }: Execution): Value {
  return f.cond >= ALWAYS ? builder.constant(1, 1) : evaluateConditionCode(f.cond, (flag) => read(builder, flag));
}

/** Takes n, z, c and v, in that order. */
export function setFlags(builder: IrBuilder, values: readonly Operand[]): void {
  FLAGS.forEach((flag, index) => write(builder, flag, values[index]));
}

/** Sets the flags to `values` if the condition holds, and to the definition's `nzcv` if not. */
export function setFlagsIf(x: Execution, values: readonly Value[]): void {
  const passed = evaluateCondition(x);
  setFlags(
    x.builder,
    values.map((value, index) => passed.select(value, (x.f.nzcv >> (3 - index)) & 1)),
  );
}
