// What can be told about a function from the shape of its statements, for the warnings about `return`.
import type { Entity, Expression, Statement } from '../codegen/tree.ts';
import { isTrue } from './constants.ts';

function isNoReturnCall(expression: Expression): boolean {
  if (expression.kind === 'convert') return isNoReturnCall(expression.operand);
  const called =
    expression.kind === 'call' && expression.callee.kind === 'address' ? expression.callee.operand : undefined;
  return called?.kind === 'entity' && called.entity.isNoReturn === true;
}

/** Whether control can reach the end of `body`. Every label is taken to be reachable. */
export function canReachEnd(body: readonly Statement[]): boolean {
  let exits = { break: false, continue: false };
  const follow = (statement: Statement, isReached: boolean): boolean => {
    switch (statement.kind) {
      case 'label':
      case 'case':
        return true;
      case 'break':
      case 'continue':
        exits[statement.kind] ||= isReached;
        return false;
      case 'goto':
      case 'return':
        return false;
      case 'expression':
        return isReached && !isNoReturnCall(statement.expression);
      case 'block':
        return statement.body.reduce((reached, inner) => follow(inner, reached), isReached);
      case 'if': {
        const afterTrue = follow(statement.whenTrue, isReached);
        return (statement.whenFalse ? follow(statement.whenFalse, isReached) : isReached) || afterTrue;
      }
      case 'loop':
      case 'switch': {
        const outer = exits;
        const inner = (exits = { break: false, continue: false });
        const afterBody = follow(statement.body, isReached && statement.kind === 'loop');
        exits = outer;
        if (statement.kind === 'switch') {
          outer.continue ||= inner.continue;
          const { subject, cases } = statement;
          const isEnum = subject.kind === 'convert' && subject.operand.type.underlying !== undefined;
          return afterBody || inner.break || (isReached && !isEnum && cases.every(({ value }) => value !== undefined));
        }
        const { condition, testsFirst } = statement;
        const isEndless = !condition || (condition.kind === 'constant' && isTrue(condition));
        return inner.break || (!isEndless && (afterBody || inner.continue || (testsFirst && isReached)));
      }
      default:
        return isReached;
    }
  };
  return body.reduce((isReached, statement) => follow(statement, isReached), true);
}

/** The automatic variable into which `pointer` visibly points. */
export function findAddressedLocal(pointer: Expression): Entity | undefined {
  if (pointer.type.kind !== 'pointer') return undefined;
  if (pointer.kind === 'convert') return findAddressedLocal(pointer.operand);
  if (pointer.kind === 'binary') return findAddressedLocal(pointer.left);
  if (pointer.kind !== 'address') return undefined;
  let lvalue = pointer.operand;
  while (lvalue.kind === 'member') lvalue = lvalue.operand;
  if (lvalue.kind === 'dereference') return findAddressedLocal(lvalue.operand);
  return lvalue.kind === 'entity' && lvalue.entity.storage === 'automatic' ? lvalue.entity : undefined;
}
