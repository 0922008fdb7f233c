// The symbols of a translation unit, and the bytes of its static objects.
import { toLittleEndian } from '../../../bytes.ts';
import type { SourceLocation } from '../../../program/source-location.ts';
import type { DataImage } from '../data-directives.ts';
import { getOrCreate } from '../get-or-create.ts';
import type { SymbolReference } from '../machine/values.ts';
import type { Definition, Module } from '../module.ts';
import type { Entity, Expression, Initializer, InitializerEntry, ObjectDefinition, Tree, Type } from '../tree.ts';
import { getClangLayout } from './clang-layout.ts';
import { getInnermostElement } from './types.ts';

interface ConstantAddress {
  symbol?: SymbolReference;
  addend: number;
}

export class StaticData {
  readonly #module: Module;
  readonly #symbols = new Map<Entity, SymbolReference>();

  constructor(module: Module, { functions, objects }: Tree) {
    this.#module = module;
    const prefix = module.target.symbolPrefix;
    for (const { entity, owner } of [...functions, ...objects] as ObjectDefinition[]) {
      this.#symbols.set(entity, module.createSymbol(prefix + (owner ? `${owner}.${entity.name}` : entity.name)));
    }
  }

  getSymbol(entity: Entity): SymbolReference {
    return getOrCreate(this.#symbols, entity, () => this.#module.getRuntimeSymbol(entity.name));
  }

  getDefinition(entity: Entity): Definition {
    const binding = entity.storage !== 'external' ? 'local' : entity.isWeak ? 'weak' : 'global';
    return { symbol: this.getSymbol(entity), binding, location: entity.location };
  }

  getString({ bytes, type }: Expression & { kind: 'string' }): SymbolReference {
    return this.#module.getString(bytes, getInnermostElement(type).size);
  }

  defineObject({ entity, initializer = [] }: ObjectDefinition): void {
    const { type, isReadOnly = false } = entity;
    const alignment = Math.max(entity.alignment ?? 1, getClangLayout(this.#module.target).getVariableAlignment(type));
    this.#module.defineData({
      ...this.getDefinition(entity),
      ...this.#buildImage(type, initializer),
      alignment,
      isReadOnly,
    });
  }

  defineUnnamed(
    stem: string,
    type: Type,
    initializer: Initializer,
    isReadOnly: boolean,
    location: SourceLocation,
  ): SymbolReference {
    const module = this.#module;
    const symbol = module.createSymbol(module.format.privatePrefix + stem);
    const image = this.#buildImage(type, initializer);
    module.defineData({ ...image, symbol, binding: 'local', alignment: type.alignment, isReadOnly, location });
    return symbol;
  }

  #buildImage(type: Type, initializer: Initializer): DataImage {
    const end = initializer.reduce((last, entry) => Math.max(last, entry.offset + entry.type.size + 1), 0);
    const element = getInnermostElement(type);
    const image: DataImage = {
      size: Math.max(type.size, initializer.some(({ offset }) => offset >= type.size) ? end - 1 : 0),
      bytes: new Uint8Array(end),
      pointers: [],
      elementSize: Math.min(
        8,
        element.kind === 'record' ? Math.min(4, element.alignment) : element.size & -element.size,
      ),
      isFloat: element.kind === 'float',
    };
    const pointers = new Map<number, DataImage['pointers'][number]>();
    const write = (entry: InitializerEntry, start: number): void => {
      const { value, bitField } = entry;
      const offset = start + entry.offset;
      pointers.delete(offset);
      if (value.kind === 'compound-literal') return value.initializer.forEach((inner) => write(inner, offset));
      if (value.kind === 'string') return image.bytes.set(value.bytes.subarray(0, entry.type.size), offset);
      const { symbol, addend } =
        value.kind === 'constant' ? { symbol: undefined, addend: value.bits } : this.#evaluate(value);
      if (symbol) return void pointers.set(offset, { offset, symbol, addend: Number(addend) });
      if (!bitField)
        return image.bytes.set(
          toLittleEndian(BigInt.asUintN(8 * entry.type.size, BigInt(addend)), entry.type.size),
          offset,
        );
      for (let index = 0; index < bitField.width; index++) {
        const [byte, mask] = [offset + ((bitField.offset + index) >> 3), 1 << ((bitField.offset + index) & 7)];
        image.bytes[byte] =
          (BigInt(addend) >> BigInt(index)) & 1n ? image.bytes[byte] | mask : image.bytes[byte] & ~mask;
      }
    };
    for (const entry of initializer) write(entry, 0);
    return { ...image, pointers: [...pointers.values()] };
  }

  /** The value of an address constant. */
  #evaluate(expression: Expression): ConstantAddress {
    if (expression.kind === 'constant') return { addend: Number(expression.bits) };
    if (expression.kind === 'convert') return this.#evaluate(expression.operand);
    if (expression.kind === 'address') return this.#locate(expression.operand);
    if (expression.kind !== 'binary') throw new Error(`A static initialiser holds a ${expression.kind} expression`);
    const { operator, left, right } = expression;
    const { symbol, addend } = this.#evaluate(left);
    const scale = left.type.kind === 'pointer' ? left.type.target.size || 1 : 1;
    return { symbol, addend: addend + (operator === '-' ? -scale : scale) * this.#evaluate(right).addend };
  }

  #locate(lvalue: Expression): ConstantAddress {
    if (lvalue.kind === 'entity') return { symbol: this.getSymbol(lvalue.entity), addend: 0 };
    if (lvalue.kind === 'string') return { symbol: this.getString(lvalue), addend: 0 };
    if (lvalue.kind === 'dereference') return this.#evaluate(lvalue.operand);
    if (lvalue.kind === 'compound-literal') {
      return {
        symbol: this.defineUnnamed('.compoundliteral', lvalue.type, lvalue.initializer, false, lvalue.location),
        addend: 0,
      };
    }
    if (lvalue.kind !== 'member')
      throw new Error(`A static initialiser takes the address of a ${lvalue.kind} expression`);
    const { symbol, addend } = this.#locate(lvalue.operand);
    return { symbol, addend: addend + lvalue.member.offset };
  }
}
