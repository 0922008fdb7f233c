// A function's result. Each `return` stores it in one slot and jumps to the epilogue. As in Clang, a lone `return`
// needs no slot, and a struct variable that every `return` in its scope names is built where the result belongs.
import type { ValueLocation, CallLayout } from '../../../abi/call-layout.ts';
import { createLabel, type Instruction } from '../machine/code.ts';
import { createAddress, type Value } from '../machine/values.ts';
import { assignRegisters, type RegisterAssignment } from '../operations/call-sequence.ts';
import { loadValue, storeValue } from '../operations/scalars.ts';
import type { Entity, FunctionDefinition, Statement, Type } from '../tree.ts';
import { reserveCoercion } from './calls.ts';
import type { FunctionContext, Home } from './context.ts';
import { lowerEffect, lowerInto, lowerValue } from './expressions.ts';
import { isAggregate, toScalar } from './types.ts';

function listChildren(statement: Statement): Statement[] {
  if (statement.kind === 'if') return [statement.whenTrue, ...(statement.whenFalse ? [statement.whenFalse] : [])];
  if (statement.kind === 'block') return statement.body;
  return statement.kind === 'loop' || statement.kind === 'switch' ? [statement.body] : [];
}

/** Adds each variable that all the `return`s in its scope name to `found`. Returns what those of `body` name. */
function findReturnedVariables(body: readonly Statement[], found: Set<Entity>): Set<Entity | undefined> {
  const returned = new Set<Entity | undefined>();
  for (const statement of body.toReversed()) {
    if (statement.kind === 'return')
      returned.add(statement.value?.kind === 'entity' ? statement.value.entity : undefined);
    if (statement.kind === 'declaration' && returned.size === 1 && returned.has(statement.entity))
      found.add(statement.entity);
    for (const entity of findReturnedVariables(listChildren(statement), found)) returned.add(entity);
  }
  return returned;
}

export class ResultLowering {
  /** Absent for `void`. It is indirect for a result in memory. */
  readonly home?: Home;
  readonly #context: FunctionContext;
  readonly #type: Type;
  readonly #placement: CallLayout;
  readonly #exit = createLabel();
  readonly #returnedVariables = new Set<Entity>();
  /** Each store of a scalar into `home`. */
  readonly #stores: { value: Value; instructions: Instruction[] }[] = [];

  constructor(context: FunctionContext, { entity, body }: FunctionDefinition, placement: CallLayout) {
    const { selector, layout } = context;
    this.#context = context;
    this.#type = entity.type.result;
    this.#placement = placement;
    if (!placement.result) return;
    if (isAggregate(this.#type)) findReturnedVariables(body, this.#returnedVariables);
    if (placement.result.byReference) {
      const slot = layout.storesResultPointerFirst
        ? context.createPointerSlot()
        : selector.frame.createLateSlot(selector.wordSize);
      this.home = { slot, isIndirect: true };
    } else {
      this.home = { slot: context.createSlot(this.#type) };
    }
  }

  findHome(entity: Entity): Home | undefined {
    return this.#returnedVariables.has(entity) && !entity.alignment ? this.home : undefined;
  }

  storeScalar(value: Value): void {
    const { selector, code } = this.#context;
    if (!this.home || !code.isReachable) return;
    const start = code.instructions.length;
    storeValue(selector, value, createAddress(this.home.slot), this.#type.size);
    this.#stores.push({ value, instructions: code.instructions.slice(start) });
  }

  lowerReturn({ value, location }: Statement & { kind: 'return' }): void {
    const context = this.#context;
    if (value && !this.home) lowerEffect(context, value);
    else if (value && !isAggregate(this.#type)) this.storeScalar(lowerValue(context, value));
    else if (value && this.home && !(value.kind === 'entity' && this.findHome(value.entity))) {
      lowerInto(context, value, context.getAddress(this.home));
    }
    context.code.location = location;
    context.selector.jump(this.#exit);
  }

  /** Ends the body, and returns the function that fetches the result. `isMain` has stored a 0 on entry. */
  finish(isMain: boolean): () => RegisterAssignment[] {
    const context = this.#context;
    const { selector, code } = context;
    const { home } = this;
    const { result, resultPointerEcho } = this.#placement;
    const pathCount = this.#exit.referenceCount + Number(code.isReachable);
    const isLone = this.#stores.length === 1 && pathCount === 1 && code.isReachable === isMain;
    code.placeLabel(this.#exit);
    if (!home || !result) return () => [];
    if (result.byReference) {
      return () => (resultPointerEcho ? [[selector.getRegister(resultPointerEcho), context.getAddress(home)]] : []);
    }
    if (isLone) return this.#removeSlot(home, result);
    reserveCoercion(context, result, 'return');
    const address = createAddress(home.slot);
    return () =>
      assignRegisters(
        selector,
        isAggregate(this.#type) ? address : loadValue(selector, address, toScalar(this.#type)),
        result,
      );
  }

  #removeSlot({ slot }: Home, result: ValueLocation): () => RegisterAssignment[] {
    const { selector, code } = this.#context;
    const [{ value, instructions }] = this.#stores;
    const removed = new Set(instructions);
    code.instructions = code.instructions.filter((instruction) => !removed.has(instruction));
    selector.frame.removeSlot(slot);
    return () => {
      if (instructions.length > 0 && code.instructions.at(-1)?.kind !== 'label')
        code.location = instructions[0].location;
      return assignRegisters(selector, value, result);
    };
  }
}
