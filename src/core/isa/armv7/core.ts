import type { IrBuilder } from '../../machine/ir-builder.ts';
import type { Register } from '../../machine/registers.ts';
import type { Operand, Value } from '../../machine/value.ts';
import { CORE_REGISTERS, MODES, type Mode } from './banks.ts';
import { advanceContext, getAlignedPc, isSecure, getMode, THUMB, getVisiblePc } from './context.ts';
import { getBankedRegister, PC, registers } from './registers.ts';

/** The processor as one instruction sees it: registers by number in the current mode, and pc with its quirks. */
export class Core {
  readonly builder: IrBuilder;
  readonly thumb: boolean;
  readonly mode: Mode;
  readonly secure: boolean;
  /** The context of the next instruction, unless this one changes it. */
  readonly context: number;

  constructor(builder: IrBuilder) {
    this.builder = builder;
    this.thumb = (builder.context & THUMB) !== 0;
    this.mode = getMode(builder.context);
    this.secure = isSecure(builder.context);
    this.context = advanceContext(builder.context);
  }

  get privileged(): boolean {
    return this.mode !== MODES.usr;
  }

  word(value: number): Value {
    return this.builder.constant(32, value);
  }

  register(number: number, mode = this.mode): Register {
    return getBankedRegister(CORE_REGISTERS[number], mode);
  }

  get(number: number, mode = this.mode): Value {
    if (number === PC) return this.word(getVisiblePc(this.builder.address, this.thumb));
    return this.builder.read(this.register(number, mode));
  }

  /** As `get`, but pc is rounded down to a whole word. */
  base(number: number): Value {
    return number === PC ? this.word(getAlignedPc(this.builder.address, this.thumb)) : this.get(number);
  }

  /** Any register but pc. */
  set(number: number, value: Operand, mode = this.mode): void {
    this.builder.write(this.register(number, mode), value);
  }

  read(name: string): Value {
    return this.builder.read(registers.get(name));
  }

  write(name: string, value: Operand): void {
    this.builder.write(registers.get(name), value);
  }

  setSignAndZero(result: Value): void {
    this.write('n', result.sign);
    this.write('z', result.eq(0));
  }

  /** The Q flag is sticky. */
  noteSaturation(saturated: Value): void {
    this.write('q', this.read('q').or(saturated));
  }

  /** Lets bit 0 of a code pointer choose the next instruction set, and gives the address. */
  interwork(pointer: Value): Value {
    this.builder.setContext(pointer.bit(0).select(this.word(this.context | THUMB), this.context & ~THUMB));
    return clearThumbBit(pointer);
  }

  goTo(address: Value, returns: boolean): void {
    if (returns) this.builder.return(address);
    else this.builder.jump(address);
  }

  requireAlignment(address: Value, alignment: number): void {
    if (alignment > 1) this.builder.raise({ kind: 'misaligned-access', alignment }, address.and(alignment - 1).ne(0));
  }

  /** Traps as an undefined instruction, saying why if the cause is User mode. */
  refuse(condition?: Value): void {
    this.builder.raise({ kind: this.privileged ? 'undefined-instruction' : 'privileged-instruction' }, condition);
  }
}

export function clearThumbBit(pointer: Value): Value {
  return pointer.and(~1).from(pointer.origin);
}
