// Statements, and the scopes that release variable-length arrays.
import { getOrCreate } from '../get-or-create.ts';
import { createLabel, type Label } from '../machine/code.ts';
import type { Slot } from '../machine/frame.ts';
import { createAddress } from '../machine/values.ts';
import { toRegisters } from '../operations/scalars.ts';
import type { CaseStatement, Statement } from '../tree.ts';
import { initialize } from './aggregates.ts';
import { branchIf, lowerChoice } from './conditions.ts';
import type { FunctionContext } from './context.ts';
import { lowerEffect, lowerValue } from './expressions.ts';
import { allocateDynamically, evaluateArrayLengths, lowerSize } from './pointers.ts';
import type { ResultLowering } from './result.ts';
import { emitDispatch } from './switch.ts';
import { isVariablySized, toScalar } from './types.ts';

type Node<Kind> = Statement & { kind: Kind };

interface JumpTarget {
  label: Label;
  /** For each open scope that has a variable-length array, outermost first: where it saved sp. */
  savedStacks: readonly Slot[];
}

export class StatementLowering {
  readonly #context: FunctionContext;
  readonly #result: ResultLowering;
  readonly #userLabels = new Map<string, JumpTarget>();
  readonly #caseLabels = new Map<CaseStatement, Label>();
  /** Each `goto` that may leave the scope of a variable-length array, which is known once its label is. */
  readonly #pendingJumps: [from: JumpTarget, to: JumpTarget][] = [];
  #targets: { break?: JumpTarget; continue?: JumpTarget } = {};
  #savedStacks: readonly Slot[] = [];
  #scopeHasSavedStack = false;
  #hasCleanupSlot = false;

  constructor(context: FunctionContext, result: ResultLowering) {
    this.#context = context;
    this.#result = result;
    context.lowerBlock = (body, finish) => this.#lowerBlock(body, finish);
  }

  lowerBody(body: readonly Statement[]): void {
    const { selector, code } = this.#context;
    for (const statement of body) this.#lower(statement);
    const end = createLabel();
    for (const [from, to] of this.#pendingJumps) {
      selector.jump(end);
      code.placeLabel(from.label);
      this.#restoreStack(from.savedStacks.find((slot) => !to.savedStacks.includes(slot)));
      selector.jump(to.label);
    }
    code.placeLabel(end);
  }

  #createTarget(): JumpTarget {
    return { label: createLabel(), savedStacks: this.#savedStacks };
  }

  #restoreStack(slot: Slot | undefined): void {
    const { selector } = this.#context;
    if (slot) selector.writeStackPointer(selector.load(createAddress(slot), slot.size));
  }

  /** Clang keeps the destination of a jump out of an array's scope in a slot. */
  #reserveCleanupSlot(): void {
    if (!this.#hasCleanupSlot) this.#context.selector.frame.createSlot(4, 4);
    this.#hasCleanupSlot = true;
  }

  #lowerBlock(body: readonly Statement[], finish?: () => void): void {
    const [savedStacks, scopeHasSavedStack] = [this.#savedStacks, this.#scopeHasSavedStack];
    this.#scopeHasSavedStack = false;
    for (const statement of body) this.#lower(statement);
    finish?.();
    this.#restoreStack(this.#savedStacks.at(savedStacks.length));
    [this.#savedStacks, this.#scopeHasSavedStack] = [savedStacks, scopeHasSavedStack];
  }

  #lower(statement: Statement): void {
    const context = this.#context;
    const { selector, code } = context;
    code.location = statement.location;
    switch (statement.kind) {
      case 'expression':
        return lowerEffect(context, statement.expression);
      case 'declaration':
        return isVariablySized(statement.entity.type) ? this.#declareArray(statement) : this.#declare(statement);
      case 'typedef':
        return evaluateArrayLengths(context, statement.type);
      case 'block':
        return this.#lowerBlock(statement.body);
      case 'if': {
        const { condition, whenTrue, whenFalse } = statement;
        return lowerChoice(
          context,
          condition,
          () => this.#lower(whenTrue),
          whenFalse && (() => this.#lower(whenFalse)),
        );
      }
      case 'loop':
        return this.#lowerLoop(statement);
      case 'switch':
        return this.#lowerSwitch(statement);
      case 'case':
        return code.placeLabel(getOrCreate(this.#caseLabels, statement, createLabel));
      case 'label':
      case 'goto': {
        const target = getOrCreate(this.#userLabels, statement.name, () => this.#createTarget());
        if (statement.kind === 'goto') return this.#lowerGoto(target);
        target.savedStacks = this.#savedStacks;
        return code.placeLabel(target.label, true);
      }
      case 'break':
      case 'continue': {
        const { label, savedStacks } = this.#targets[statement.kind] as JumpTarget;
        if (this.#savedStacks.length > savedStacks.length) this.#reserveCleanupSlot();
        this.#restoreStack(this.#savedStacks.at(savedStacks.length));
        return selector.jump(label);
      }
      case 'return':
        return this.#result.lowerReturn(statement);
    }
  }

  #lowerGoto(target: JumpTarget): void {
    if (this.#savedStacks.length === 0) return this.#context.selector.jump(target.label);
    const detour = this.#createTarget();
    this.#pendingJumps.push([detour, target]);
    this.#context.selector.jump(detour.label);
  }

  #declare({ entity, initializer }: Node<'declaration'>): void {
    const context = this.#context;
    evaluateArrayLengths(context, entity.type);
    context.bind(entity, this.#result.findHome(entity) ?? context.createHome(entity.type, entity.alignment));
    if (initializer) initialize(context, context.locate(entity), entity.type, initializer, entity.name);
  }

  #declareArray({ entity }: Node<'declaration'>): void {
    const context = this.#context;
    const { selector } = context;
    const { wordSize } = selector;
    if (!this.#scopeHasSavedStack) {
      const slot = context.createPointerSlot();
      selector.store(selector.readStackPointer(), createAddress(slot), wordSize);
      [this.#savedStacks, this.#scopeHasSavedStack] = [[...this.#savedStacks, slot], true];
    }
    evaluateArrayLengths(context, entity.type, true);
    const address = allocateDynamically(
      context,
      lowerSize(context, entity.type),
      entity.alignment ?? entity.type.alignment,
    );
    const slot = selector.frame.createLateSlot(wordSize);
    selector.store(address, createAddress(slot), wordSize);
    context.bind(entity, { slot, isIndirect: true });
  }

  #lowerWithTargets(body: Statement, targets: { break: JumpTarget; continue?: JumpTarget }): void {
    const outer = this.#targets;
    this.#targets = { ...outer, ...targets };
    this.#lower(body);
    this.#targets = outer;
  }

  #lowerLoop({ condition, step, body, testsFirst, location }: Node<'loop'>): void {
    const context = this.#context;
    const { selector, code } = context;
    const [start, end] = [this.#createTarget(), this.#createTarget()];
    const next = testsFirst && !step ? start : this.#createTarget();
    code.placeLabel(start.label, true);
    if (testsFirst && condition) branchIf(context, condition, false, end.label);
    this.#lowerWithTargets(body, { break: end, continue: next });
    code.location = location;
    if (next !== start) code.placeLabel(next.label);
    if (step) lowerEffect(context, step);
    if (testsFirst || !condition) selector.jump(start.label);
    else branchIf(context, condition, true, start.label);
    code.placeLabel(end.label);
  }

  #lowerSwitch({ subject, cases, body }: Node<'switch'>): void {
    const context = this.#context;
    const { selector, code } = context;
    const type = toScalar(subject.type);
    const end = this.#createTarget();
    const labelled = cases.map((statement) => ({
      value: statement.value,
      label: getOrCreate(this.#caseLabels, statement, createLabel),
    }));
    const fallback = labelled.find(({ value }) => value === undefined) ?? end;
    const valued = labelled.flatMap(({ value, label }) => (value === undefined ? [] : { value, label }));
    emitDispatch(selector, toRegisters(selector, lowerValue(context, subject), type), type, valued, fallback.label);
    this.#lowerWithTargets(body, { break: end });
    code.placeLabel(end.label);
  }
}
