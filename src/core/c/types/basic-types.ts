// The arithmetic types of one target, and those that C defines in terms of them.
import { getCPlatform } from '../../abi/c-platform.ts';
import type { Target } from '../../abi/targets.ts';
import { getDataModel } from '../../abi/types.ts';
import type { Type } from '../codegen/tree.ts';
import { layOutRecord } from './layout.ts';
import { createArray, createPointer, createRecord, type PointerType } from './types.ts';

export function getPointerSizedType(target: Target): 'int' | 'long' | 'long long' {
  const { pointer, long } = getDataModel(target);
  return pointer === 4 ? 'int' : long === 8 ? 'long' : 'long long';
}

export class BasicTypes {
  readonly #target: Target;
  readonly #types = new Map<string, Type>();
  readonly pointerSize: number;
  readonly void: Type = { kind: 'void', name: 'void', size: 0, alignment: 1, isIncomplete: true };
  readonly int: Type;
  readonly size: Type;
  readonly difference: Type;
  readonly variableArgumentList: Type;

  /** In an `#if`, every integer from `int` up has 64 bits. */
  constructor(target: Target, isForPreprocessor = false) {
    const model = getDataModel(target);
    this.#target = target;
    this.pointerSize = model.pointer;
    const define = (name: string, kind: 'bool' | 'signed' | 'unsigned' | 'float', size: number, rank: number): void => {
      this.#types.set(name, { kind, name, size, rank, alignment: Math.min(size, model.maxAlignment) });
    };
    const [int, long] = isForPreprocessor ? [8, 8] : [4, model.long];
    for (const [index, [name, size]] of Object.entries({
      char: 1,
      short: 2,
      int,
      long,
      'long long': 8,
      __int128: 16,
    }).entries()) {
      define(name === 'char' ? 'signed char' : name, 'signed', size, index + 1);
      define(`unsigned ${name}`, 'unsigned', size, index + 1);
    }
    define('_Bool', 'bool', 1, 0);
    define('char', model.charIsSigned ? 'signed' : 'unsigned', 1, 1);
    define('float', 'float', 4, 7);
    define('double', 'float', 8, 8);
    define('long double', 'float', model.longDouble, 9);
    this.get('long double').formatBits = getCPlatform(target).longDoubleBits;
    this.#types.set('void', this.void);
    this.int = this.get('int');
    this.difference = this.get(getPointerSizedType(target));
    this.size = this.getUnsigned(this.difference);
    this.variableArgumentList = this.#createVariableArgumentList();
  }

  find(name: string): Type | undefined {
    return this.#types.get(name);
  }

  get(name: string): Type {
    return this.#types.get(name) as Type;
  }

  getUnsigned({ name }: Type): Type {
    return this.get(`unsigned ${name}`);
  }

  createPointer(target: Type): PointerType {
    return createPointer(target, this.pointerSize);
  }

  #createVariableArgumentList(): Type {
    const pointer = this.createPointer(this.void);
    const createStruct = (name: string, members: Record<string, Type>): Type => {
      const record = createRecord(`struct ${name}`, false);
      layOutRecord(
        record,
        Object.entries(members).map(([memberName, type]) => ({ name: memberName, type })),
        {},
        this.#target,
      );
      return record;
    };
    const offset = this.get('unsigned int');
    if (this.#target.convention === 'sysv-x86-64') {
      return createArray(
        createStruct('__va_list_tag', {
          gp_offset: offset,
          fp_offset: offset,
          overflow_arg_area: pointer,
          reg_save_area: pointer,
        }),
        1,
      );
    }
    if (this.#target.convention === 'aapcs64') {
      return createStruct('__va_list', {
        __stack: pointer,
        __gr_top: pointer,
        __vr_top: pointer,
        __gr_offs: this.int,
        __vr_offs: this.int,
      });
    }
    return this.#target.convention.startsWith('aapcs32')
      ? createStruct('__va_list', { __ap: pointer })
      : this.createPointer(this.get('char'));
  }
}
