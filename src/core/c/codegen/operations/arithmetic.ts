// C's operators on scalars of any size: one instruction, a sequence on pairs of words, or a call to a helper.
import { createLabel } from '../machine/code.ts';
import type { PairSelector, Selector } from '../machine/selector.ts';
import { negateCondition, type ArithmeticOperator, type ComparisonOperator } from '../machine/values.ts';
import type { Condition, Scalar, Source, Value, Word } from '../machine/values.ts';
import { callHelper } from './call-sequence.ts';
import {
  assignVariable,
  createConstant,
  createVariable,
  getConstant,
  INT,
  isInFloatRegister,
  isPair,
  UNSIGNED,
} from './scalars.ts';

/** A scalar that may still be in memory, if it fits one register. */
export type Operands = readonly Source[];

function toValue(selector: Selector, operand: Operands, type: Scalar): Value {
  const bank = isInFloatRegister(selector, type) ? 'float' : 'integer';
  return operand.map((word) =>
    typeof word !== 'bigint' && word.kind === 'memory' ? selector.toRegister(word, type.size, bank) : word,
  );
}

/** Shifts a pair by less than 32 bits. */
function shiftPairWithin(
  selector: Selector,
  operator: '<<' | '>>',
  [low, high]: Value,
  count: Word,
  type: Scalar,
): Value {
  const shift = (direction: '<<' | '>>', word: Word, distance: Word, wordType = UNSIGNED): Word =>
    distance === 0n ? word : selector.computeInteger(direction, word, distance, wordType);
  const opposite = operator === '<<' ? '>>' : '<<';
  const [giver, taker] = operator === '<<' ? [low, high] : [high, low];
  // In two steps, because x86 takes a count of 32 for 0.
  const carried =
    typeof count === 'bigint'
      ? shift(opposite, giver, 32n - count)
      : shift(opposite, shift(opposite, giver, 1n), selector.computeInteger('^', count, 31n, UNSIGNED));
  const taken = selector.computeInteger('|', shift(operator, taker, count), carried, UNSIGNED);
  const given = shift(operator, giver, count, { ...type, size: 4 });
  return operator === '<<' ? [given, taken] : [taken, given];
}

/** Shifts a pair by 32 bits more than `count`. */
function shiftPairAcross(
  selector: Selector,
  operator: '<<' | '>>',
  [low, high]: Value,
  count: Word,
  type: Scalar,
): Value {
  const moved = operator === '<<' ? low : high;
  const shifted = count === 0n ? moved : selector.computeInteger(operator, moved, count, { ...type, size: 4 });
  if (operator === '<<') return [0n, shifted];
  return [shifted, type.kind === 'signed' ? selector.computeInteger('>>', high, 31n, INT) : 0n];
}

function shiftPair(selector: Selector, operator: '<<' | '>>', value: Value, count: Word, type: Scalar): Value {
  if (typeof count === 'bigint') {
    if (count === 0n) return value;
    return (count & 32n ? shiftPairAcross : shiftPairWithin)(selector, operator, value, count & 31n, type);
  }
  const result = createVariable(selector, type);
  const [across, end] = [createLabel(), createLabel()];
  selector.branch(selector.compare('>=', count, 32n, UNSIGNED), across);
  assignVariable(selector, result, shiftPairWithin(selector, operator, value, count, type));
  selector.jump(end);
  selector.code.placeLabel(across);
  const rest = selector.computeInteger('&', count, 31n, UNSIGNED);
  assignVariable(selector, result, shiftPairAcross(selector, operator, value, rest, type));
  selector.code.placeLabel(end);
  return result;
}

function computeOnPairs(
  selector: PairSelector,
  operator: ArithmeticOperator,
  left: Value,
  right: Value,
  type: Scalar,
): Value {
  if (operator === '+' || operator === '-') return selector.computePair(operator, left, right);
  if (operator === '<<' || operator === '>>') return shiftPair(selector, operator, left, right[0], type);
  if (operator !== '*')
    return left.map((word, index) => selector.computeInteger(operator, word, right[index], UNSIGNED));
  const [low, carry] = selector.multiplyWide(left[0], right[0]);
  const crossTerms = [
    [left[0], right[1]],
    [left[1], right[0]],
  ].filter((factors) => !factors.includes(0n));
  const addProduct = (sum: Word, [first, second]: Word[]): Word =>
    selector.computeInteger('+', sum, selector.computeInteger('*', first, second, UNSIGNED), UNSIGNED);
  return [low, crossTerms.reduce(addProduct, carry)];
}

/** Both operands have `type`, which is at least as wide as `int`, except that a shift's count is an `int`. */
export function computeBinary(
  selector: Selector,
  operator: ArithmeticOperator,
  left: Operands,
  right: Operands,
  type: Scalar,
): Value {
  const helper = selector.getHelper({ kind: 'arithmetic', operator, type, constant: getConstant(right, type) });
  if (helper) {
    const parameters = [left, right].map((operand): [Value, Scalar] => [toValue(selector, operand, type), type]);
    return callHelper(selector, helper, parameters, type);
  }
  if (isPair(selector, type))
    return computeOnPairs(selector as PairSelector, operator, left as Value, right as Value, type);
  if (type.kind === 'float') return [selector.computeFloat(operator, left[0], right[0], type.size)];
  return [selector.computeInteger(operator, left[0], right[0], type)];
}

export function computeUnary(selector: Selector, operator: '-' | '~', operand: Value, type: Scalar): Value {
  if (isInFloatRegister(selector, type)) return [selector.negateFloat(selector.toRegister(operand[0]))];
  if (type.kind === 'float')
    return operand.with(-1, selector.computeInteger('^', operand.at(-1) ?? 0n, -(2n ** 31n), INT));
  if (operator === '-' && isPair(selector, type)) return computeBinary(selector, '-', [0n, 0n], operand, type);
  return operand.map((word) => selector.computeUnary(operator, selector.toRegister(word, type.size / operand.length)));
}

function comparePairs(
  selector: PairSelector,
  operator: ComparisonOperator,
  left: Value,
  right: Value,
  type: Scalar,
): Condition {
  if (operator === '==' || operator === '!=') {
    const [low, high] = left.map((word, index) =>
      right[index] === 0n ? word : selector.computeInteger('^', word, right[index], UNSIGNED),
    );
    return selector.compare(operator, selector.computeInteger('|', low, high, UNSIGNED), 0n, UNSIGNED);
  }
  const isSwapped = operator === '>' || operator === '<=';
  const isLess = selector.comparePair(isSwapped ? right : left, isSwapped ? left : right, type.kind === 'signed');
  return operator.endsWith('=') ? negateCondition(isLess) : isLess;
}

export function compareValues(
  selector: Selector,
  operator: ComparisonOperator,
  left: Operands,
  right: Operands,
  type: Scalar,
): Condition {
  const helper = selector.getHelper({ kind: 'comparison', operator, type });
  if (helper) {
    const parameters = [left, right].map((operand): [Value, Scalar] => [toValue(selector, operand, type), type]);
    return selector.compare(helper.resultTest ?? operator, callHelper(selector, helper, parameters, INT)[0], 0n, INT);
  }
  if (isPair(selector, type))
    return comparePairs(selector as PairSelector, operator, left as Value, right as Value, type);
  return selector.compare(operator, left[0], right[0], { ...type, size: Math.max(type.size, 4) });
}

export function testNonZero(selector: Selector, operand: Operands, type: Scalar): Condition {
  return compareValues(selector, '!=', operand, createConstant(selector, 0n, type), type);
}
