import type { ComparisonOperator, Condition, Scalar } from '../machine/values.ts';

/** The same on ARMv7 and ARM64. An unordered float comparison sets C and V, so "less" needs codes of its own. */
export const ARM_CONDITIONS: Record<ComparisonOperator, Record<Scalar['kind'], Condition>> = {
  '==': { signed: ['eq', 'ne'], unsigned: ['eq', 'ne'], float: ['eq', 'ne'] },
  '!=': { signed: ['ne', 'eq'], unsigned: ['ne', 'eq'], float: ['ne', 'eq'] },
  '<': { signed: ['lt', 'ge'], unsigned: ['lo', 'hs'], float: ['mi', 'pl'] },
  '<=': { signed: ['le', 'gt'], unsigned: ['ls', 'hi'], float: ['ls', 'hi'] },
  '>': { signed: ['gt', 'le'], unsigned: ['hi', 'ls'], float: ['gt', 'le'] },
  '>=': { signed: ['ge', 'lt'], unsigned: ['hs', 'lo'], float: ['ge', 'lt'] },
};
