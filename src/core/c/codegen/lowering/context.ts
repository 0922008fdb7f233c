// The state of the function that is being lowered, and the slots of its variables.
import type { Variable } from '../../../program/debug-info.ts';
import type { CodeBuilder } from '../machine/code.ts';
import type { Slot } from '../machine/frame.ts';
import type { Selector } from '../machine/selector.ts';
import { createAddress, type Address } from '../machine/values.ts';
import { getWordType } from '../operations/scalars.ts';
import type { ListInitializer } from '../operations/variadic.ts';
import type { Entity, Expression, Statement, Type } from '../tree.ts';
import { getClangLayout, type ClangLayout } from './clang-layout.ts';
import type { StaticData } from './static-data.ts';
import { findArraySize, toValueType } from './types.ts';

/** Where an object is. If `isIndirect`, `slot` holds only its address. */
export interface Home {
  slot: Slot;
  isIndirect?: boolean;
}

export class FunctionContext {
  readonly name: string;
  readonly selector: Selector;
  readonly code: CodeBuilder;
  readonly statics: StaticData;
  readonly layout: ClangLayout;
  /** Where the length of each variable-length array is kept, once it has been evaluated. */
  readonly arrayLengths = new Map<Expression, Slot>();
  readonly #homes = new Map<Entity, Home>();
  /** Set in a variadic function. */
  initializeList?: ListInitializer;
  /** Lowers the body of a statement expression, and calls `finish` before its scope ends. */
  lowerBlock?: (body: readonly Statement[], finish: () => void) => void;

  constructor(name: string, selector: Selector, statics: StaticData) {
    this.name = name;
    this.selector = selector;
    this.code = selector.code;
    this.statics = statics;
    this.layout = getClangLayout(selector.module.target);
  }

  createSlot(type: Type, alignment = type.alignment): Slot {
    return Object.assign(this.selector.frame.createSlot(type.size, alignment), { arraySize: findArraySize(type) });
  }

  createPointerSlot(): Slot {
    const { frame, wordSize } = this.selector;
    return frame.createSlot(wordSize, wordSize);
  }

  /** Storage that is aligned more strictly than the stack is found inside a larger slot, at run time. */
  createHome(type: Type, requestedAlignment = 1): Home {
    const { selector } = this;
    const { frame, wordSize, convention } = selector;
    const alignment = Math.max(requestedAlignment, this.layout.getVariableAlignment(type));
    if (alignment <= convention.stackAlignment) return { slot: this.createSlot(type, alignment) };
    const storage = frame.createSlot(type.size + alignment, wordSize);
    const slot = frame.createLateSlot(wordSize);
    this.code.prepend(() => {
      const aligned = selector.computeInteger(
        '&',
        createAddress(storage, alignment - 1),
        BigInt(-alignment),
        getWordType(selector),
      );
      selector.store(aligned, createAddress(slot), wordSize);
    });
    return { slot, isIndirect: true };
  }

  getAddress({ slot, isIndirect }: Home): Address {
    return createAddress(isIndirect ? this.selector.load(createAddress(slot), this.selector.wordSize) : slot);
  }

  createTemporary(type: Type): Address {
    return type.alignment > this.selector.convention.stackAlignment
      ? this.getAddress(this.createHome(type))
      : createAddress(this.createSlot(type));
  }

  /** Raises the alignment of a slot that is about to be filled by stores of up to `width` bytes, as Clang does. */
  alignForCopy({ base, offset, index }: Address, width: number): void {
    if (base.kind !== 'slot' || offset !== 0 || index) return;
    base.alignment = Math.max(
      base.alignment,
      Math.min(this.layout.maxCopyAlignment, 2 ** Math.floor(Math.log2(width))),
    );
  }

  bind(entity: Entity, home: Home): void {
    this.#homes.set(entity, home);
  }

  locate(entity: Entity): Address {
    const home = this.#homes.get(entity);
    return home ? this.getAddress(home) : createAddress(this.statics.getSymbol(entity));
  }

  /** For the debugger, once the frame is laid out. As in the compiled listings, `&name` is a slot with an address. */
  listVariables(parameters: readonly Entity[]): Variable[] {
    const arguments_ = new Set(parameters);
    return [...new Set([...parameters, ...this.#homes.keys()])].flatMap((entity): Variable[] => {
      const home = this.#homes.get(entity);
      if (!home || entity.name === '') return [];
      const { name, type } = entity;
      const common = { role: arguments_.has(entity) ? 'argument' : 'local', frameOffset: home.slot.offset } as const;
      if (!home.isIndirect) return [{ name, ...common, type: toValueType(type) }];
      return [
        {
          name: `&${name}`,
          ...common,
          type: { kind: 'pointer', name: `${type.name} *`, size: this.selector.wordSize },
        },
      ];
    });
  }
}
