import { drawStack } from '../../core/index.ts';
import type { Answer } from '../exercises/prediction.ts';
import { formatValue, readValue, type ExpressionContext, type ValueFormat } from './expressions.ts';

/** Reads the answer to a prediction from the emulator, with the names by which a reader might give it. */
export function computeAnswer(context: ExpressionContext, expression: string, format: ValueFormat): Answer {
  const { session, debug } = context;
  const { value, bits } = readValue(context, expression);
  const symbolicAddress = session.locate(Number(value));
  const variables = drawStack(session, debug)
    .boxes.flatMap((box) => ('slots' in box ? box.slots : []))
    .flatMap(({ content, address }) => (content.kind === 'variable' ? [{ name: content.name, address }] : []));
  const labels = session.program.symbols.flatMap(({ name, address }) => [
    { name: name.replace(/^_/, ''), address },
    { name, address },
  ]);
  const names = [...labels, ...session.program.imports, ...variables].map(({ name, address }) => [
    name.toLowerCase(),
    address,
  ]);
  let integerKind: Answer['kind'] = 'number';
  if (symbolicAddress?.kind === 'stack') integerKind = 'stack';
  else if (symbolicAddress && (value > 0xfffn || format === 'place')) integerKind = 'address';
  return {
    value: `${value}`,
    bits,
    shown: formatValue(context, expression, format),
    kind: format === 'float' ? 'float' : integerKind,
    code: symbolicAddress?.kind === 'code' ? session.getCodeAddress(value) : undefined,
    names: Object.fromEntries(names),
  };
}
