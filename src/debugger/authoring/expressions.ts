// Evaluates the expressions by which an author quotes a value. docs/authoring.md has their syntax.
import { drawStack, lookUp, type DebugInfo, type Session } from '../../core/index.ts';
import { ValueFormatter, type AddressDescriber } from '../present/numbers.ts';
import type { NumberFormat } from '../view-model.ts';

/** `place` writes an address as what it points at. */
export type ValueFormat = NumberFormat | 'place';

export interface ExpressionContext {
  session: Session;
  debug: DebugInfo | undefined;
  describeAddress: AddressDescriber | undefined;
  throwError(message: string): never;
}

interface SizedValue {
  value: bigint;
  bits: number;
}

/** A sign, then `[address]` with perhaps a size, or a name. */
const TERM = /([+-]?)\s*(?:\[([^\]]+)\](?::(\d+))?|([^\s+-]+))/g;

function readMemory({ session: { machine } }: ExpressionContext, address: number, size?: number | string): SizedValue {
  const bytes = Number(size ?? machine.architecture.wordBits / 8);
  return { value: machine.memory.peekValue(address, bytes), bits: 8 * bytes };
}

function readName(context: ExpressionContext, name: string): SizedValue {
  const { session, debug, throwError } = context;
  const { machine, symbolIndex } = session;
  const { wordBits, pcName, registers, composites } = machine.architecture;
  const word = (value: bigint | number | string): SizedValue => ({ value: BigInt(value), bits: wordBits });
  if (/^\d/.test(name)) return word(name);
  if (name === pcName) return word(machine.exactPc);
  const composite = lookUp(composites, name);
  if (composite) return word(composite(machine.processor));

  const bare = name.replace('&', '');
  const variable = drawStack(session, debug)
    .boxes.flatMap((box) => ('slots' in box ? box.slots : []))
    .findLast(({ content }) => content.kind === 'variable' && content.name === bare);
  const register = registers.find(name);
  // A variable called `n` or `c` is meant sooner than the flag.
  if (register && (!variable || register.group === 'general'))
    return { value: machine.get(name), bits: machine.register(name).bits };
  if (variable)
    return name.startsWith('&') ? word(variable.address) : readMemory(context, variable.address, variable.size);
  return word(symbolIndex.findSymbol(bare)?.address ?? throwError(`"${name}" is no register, label or variable here`));
}

/**
 * Reads a value: sums and differences of registers, numbers, labels, variables (`&n` for the address)
 * and `[address]` or `[address]:4` for memory.
 */
export function readValue(context: ExpressionContext, expression: string): SizedValue {
  const terms = [...expression.matchAll(TERM)].map(([, sign, address, size, name]) => {
    const { value, bits } =
      address === undefined
        ? readName(context, name)
        : readMemory(context, Number(readValue(context, address).value), size);
    return { value: sign === '-' ? -value : value, bits };
  });
  const bits = Math.max(...terms.map((term) => term.bits));
  const sum = terms.reduce((total, { value }) => total + value, 0n);
  return { value: BigInt.asUintN(bits, sum), bits };
}

/** Writes a value as the listing's own panes would, or as what it points at. */
export function formatValue(context: ExpressionContext, expression: string, format: ValueFormat): string {
  const { session, debug, throwError } = context;
  const quantity = readValue(context, expression);
  const formatter = new ValueFormatter(
    session,
    format === 'place' ? 'auto' : format,
    () => drawStack(session, debug),
    context.describeAddress,
  );
  if (format !== 'place') return formatter.value({ ...quantity, float: false });
  return (
    formatter.describeAddress(quantity.value) ??
    formatter.describeAddress(quantity.value, true) ??
    throwError(`"${expression}" points at nothing with a name`)
  );
}
