import { formatHex, type Quantity, type Session, type StackPicture, type SymbolicAddress } from '../../core/index.ts';
import type { NumberFormat } from '../view-model.ts';

const MAX_DECIMAL_VALUE = 10n ** 8n;
/** Below this, a value is a number even where it is also an address, as on a bare machine. */
const MIN_POINTER_VALUE = 0x1000;

const OVERFLOW_MARGIN = 0x4000;

/** Says what an address holds, where a library knows better than the labels do. */
export type AddressDescriber = (address: number) => string | undefined;

function formatFloat({ value, bits }: Pick<Quantity, 'value' | 'bits'>): string {
  const view = new DataView(new ArrayBuffer(8));
  view.setBigUint64(0, value, true);
  if (bits <= 32) return `${Number(view.getFloat32(0, true).toPrecision(7))}`.replace(/^-?\d+$/, '$&.0');
  const exponent = Number((value >> 64n) & 0x7fffn) - 16383;
  const extended = (value >> 79n ? -1 : 1) * (Number(BigInt.asUintN(64, value)) / 2 ** 63) * 2 ** exponent;
  return `${Number((bits === 80 ? extended : view.getFloat64(0, true)).toPrecision(12))}`.replace(/^-?\d+$/, '$&.0');
}

/** Writes values the way the book does, the same in every pane. */
export class ValueFormatter {
  /** What to call the code that called the entry. */
  startupName = 'startup';
  readonly #session: Session;
  readonly #format: NumberFormat;
  readonly #describeAddress: AddressDescriber | undefined;
  readonly #getStack: () => StackPicture;

  constructor(
    session: Session,
    format: NumberFormat,
    getStack: () => StackPicture,
    describeAddress?: AddressDescriber,
  ) {
    this.#describeAddress = describeAddress;
    this.#session = session;
    this.#format = format;
    this.#getStack = getStack;
  }

  /** Stack addresses differ only in their last digits, so the rest are left out. */
  address(value: number | bigint): string {
    const { bottom } = this.#session.space.stack;
    const hasOverflowed = value < bottom && value >= bottom - OVERFLOW_MARGIN;
    const onStack = hasOverflowed || this.#session.locate(Number(value))?.kind === 'stack';
    return onStack ? `…${value.toString(16).slice(-4)}` : formatHex(value);
  }

  /** What lies at an address, such as `main+0x14` or `&b`. */
  describeAddress(value: number | bigint, isCode = false): string | undefined {
    const session = this.#session;
    const address = isCode ? session.getCodeAddress(BigInt(value)) : Number(value);
    const symbolicAddress = isCode || address >= MIN_POINTER_VALUE ? session.locate(address) : undefined;
    const named = symbolicAddress && !isCode ? this.#describeAddress?.(address) : undefined;
    if (named) return named;
    const variable = isCode || !this.#mayBeOnStack(symbolicAddress) ? undefined : this.#findVariable(address);
    if (variable) return `&${variable}`;
    if (symbolicAddress?.kind === 'code' || symbolicAddress?.kind === 'data')
      return symbolicAddress.name + (symbolicAddress.offset ? `+${formatHex(symbolicAddress.offset)}` : '');
    return symbolicAddress?.kind === 'library'
      ? symbolicAddress.name
      : symbolicAddress?.kind === 'startup'
        ? this.startupName
        : undefined;
  }

  /** The label at exactly this address, even one inside a function. */
  label(address: number | bigint): string | undefined {
    return this.#session.symbolIndex.findLabel(Number(address))?.name;
  }

  /** `natural` is the format to use when the reader has not chosen one. */
  value(quantity: Quantity, natural: NumberFormat = 'auto'): string {
    const { value, bits } = quantity;
    const signed = bits === 1 ? value : BigInt.asIntN(bits, value);
    const format = this.#format === 'auto' ? natural : this.#format;
    if (bits === 1) return `${value}`;
    if (format === 'hex') return formatHex(value);
    if (format === 'signed') return `${signed}`;
    if (format === 'unsigned') return `${value}`;
    if (bits >= 32 && (format === 'float' || quantity.float)) {
      const scalar = bits > 80 ? findScalarFloat(quantity) : quantity;
      return scalar || format === 'float' ? formatFloat(scalar ?? quantity) : formatHex(value);
    }
    if (this.isAddress(quantity)) return this.address(value);
    // A bare machine's memory is all the program's to place, and round addresses are where it puts things.
    if (this.#session.target.system === 'bare' && value > 0n && value % 0x1000n === 0n) return formatHex(value);
    return signed > -MAX_DECIMAL_VALUE && signed < MAX_DECIMAL_VALUE ? `${signed}` : formatHex(value);
  }

  isAddress({ value, bits }: Pick<Quantity, 'value' | 'bits'>): boolean {
    const wide = bits >= 32 && bits <= 64;
    return wide && value >= MIN_POINTER_VALUE && this.#session.locate(Number(value)) !== undefined;
  }

  /** A bare program places its stacks wherever it likes. */
  #mayBeOnStack(symbolicAddress: SymbolicAddress | undefined): boolean {
    return symbolicAddress?.kind === 'stack' || this.#session.target.system === 'bare';
  }

  #findVariable(address: number): string | undefined {
    const slots = this.#getStack().boxes.flatMap((box) => ('slots' in box ? box.slots : []));
    const content = slots.findLast((slot) => slot.address === address && slot.content.kind === 'variable')?.content;
    return content?.kind === 'variable' ? content.name : undefined;
  }
}

/** The one float that a vector register holds, if it looks as though it does; integers and junk would be far from 1. */
function findScalarFloat({ value }: Quantity): Quantity | undefined {
  const bits = value >> 32n === 0n ? 32 : 64;
  const exponent = Number(value >> BigInt(bits - 8)) & 0x7f;
  return value === 0n || (value >> 64n === 0n && exponent > 0x2f && exponent < 0x50)
    ? { value, bits, float: true }
    : undefined;
}
