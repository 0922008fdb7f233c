import { getDataModel } from '../abi/types.ts';
import type { Session } from '../session/session.ts';
import { describeArguments, toValueType } from '../c/prototype/arguments.ts';
import type { DebugInfo, ValueType, Variable } from '../program/debug-info.ts';
import type { Call } from './caller.ts';

const CHAR: ValueType = { kind: 'char', name: 'char', size: 1 };

/** Names a case's stacked arguments, and the arrays and strings that its arguments point at, for the stack picture. */
export function nameInputs(
  session: Session,
  { signature, prototype, buffers, stackPointer }: Call,
): DebugInfo | undefined {
  const named = describeArguments(session, signature);
  const pointedAt = buffers.flatMap((buffer, index): Variable[] => {
    if (!buffer) return [];
    const { name, text } = prototype.labels[index];
    const element = buffer.element ? toValueType(buffer.element, text, getDataModel(session.target)) : CHAR;
    const type: ValueType = { kind: 'array', name: text, size: buffer.fence.address - buffer.address, element };
    return [{ name: name || `#${index + 1}`, role: 'local', type, frameOffset: buffer.address - Number(stackPointer) }];
  });
  return named && { globals: {}, functions: { [named[0]]: [...named[1], ...pointedAt] } };
}
