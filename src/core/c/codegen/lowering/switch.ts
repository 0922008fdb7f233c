// The dispatch of a `switch`: a chain of comparisons, which a binary search shortens when there are many cases.
import { createLabel, type Label } from '../machine/code.ts';
import type { Selector } from '../machine/selector.ts';
import type { ComparisonOperator, Scalar, Value } from '../machine/values.ts';
import { compareValues } from '../operations/arithmetic.ts';
import { createConstant } from '../operations/scalars.ts';

const MAX_CHAIN_LENGTH = 8;

export interface Case {
  value: bigint;
  label: Label;
}

export function emitDispatch(
  selector: Selector,
  subject: Value,
  type: Scalar,
  cases: readonly Case[],
  fallback: Label,
): void {
  const branchIf = (operator: ComparisonOperator, value: bigint, label: Label): void =>
    selector.branch(compareValues(selector, operator, subject, createConstant(selector, value, type), type), label);
  if (cases.length <= MAX_CHAIN_LENGTH) {
    for (const { value, label } of cases) branchIf('==', value, label);
    return selector.jump(fallback);
  }
  const lower = cases.toSorted((left, right) => (left.value < right.value ? -1 : 1));
  const upper = lower.splice(lower.length >> 1);
  const upperLabel = createLabel();
  branchIf('>=', upper[0].value, upperLabel);
  emitDispatch(selector, subject, type, lower, fallback);
  selector.code.placeLabel(upperLabel);
  emitDispatch(selector, subject, type, upper, fallback);
}
