// Expressions whose value decides a branch. A comparison branches on the flags, without making a 0 or a 1.
import { createLabel, type Label } from '../machine/code.ts';
import { negateCondition, type Condition } from '../machine/values.ts';
import { compareValues, testNonZero } from '../operations/arithmetic.ts';
import type { Expression } from '../tree.ts';
import type { FunctionContext } from './context.ts';
import { lowerEffect, lowerOperand, lowerValue } from './expressions.ts';
import { toScalar } from './types.ts';

/** Sets the flags, and returns the condition under which `expression` is not zero. */
export function lowerCondition(context: FunctionContext, expression: Expression): Condition {
  const { selector, code } = context;
  if (expression.kind === 'not') return negateCondition(lowerCondition(context, expression.operand));
  if (expression.kind !== 'comparison')
    return testNonZero(selector, lowerOperand(context, expression), toScalar(expression.type));
  const { operator, left, right } = expression;
  const first = right.kind === 'constant' ? lowerOperand(context, left) : lowerValue(context, left);
  const second = lowerOperand(context, right);
  code.location = expression.location;
  return compareValues(selector, operator, first, second, toScalar(left.type));
}

/** Goes to `label` if the truth of `expression` is `sense`, and otherwise falls through. */
export function branchIf(context: FunctionContext, expression: Expression, sense: boolean, label: Label): void {
  const { selector, code } = context;
  if (expression.kind === 'constant' && expression.type.kind !== 'float') {
    if ((expression.bits !== 0n) === sense) selector.jump(label);
  } else if (expression.kind === 'not') {
    branchIf(context, expression.operand, !sense, label);
  } else if (expression.kind === 'comma') {
    lowerEffect(context, expression.left);
    branchIf(context, expression.right, sense, label);
  } else if (expression.kind === 'and' || expression.kind === 'or') {
    const decidingTruth = expression.kind === 'or';
    const end = createLabel();
    branchIf(context, expression.left, decidingTruth, decidingTruth === sense ? label : end);
    branchIf(context, expression.right, sense, label);
    code.placeLabel(end);
  } else {
    const condition = lowerCondition(context, expression);
    selector.branch(sense ? condition : negateCondition(condition), label);
  }
}

/** An `if` and its `else`, for statements and expressions alike. */
export function lowerChoice(
  context: FunctionContext,
  condition: Expression,
  whenTrue: () => void,
  whenFalse?: () => void,
): void {
  const [otherwise, end] = [createLabel(), createLabel()];
  branchIf(context, condition, false, otherwise);
  whenTrue();
  if (whenFalse) context.selector.jump(end);
  context.code.placeLabel(otherwise);
  whenFalse?.();
  context.code.placeLabel(end);
}
