// What a statement may become, in the order in which GNU as tries it.
import { reject } from '../../../syntax/problem.ts';
import { ALWAYS } from '../../fixed-width/conditions.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { getVisiblePc } from '../context.ts';
import { LR, PC } from '../registers.ts';
import type { InstructionDefinition } from '../definition.ts';
import { listRegisters } from '../instructions/multiple.ts';
import { parseBranchOffset } from './core-operands.ts';
import type { Form } from './mnemonics.ts';
import type { Binding } from './operand.ts';
import { findDefinition } from './table.ts';

export interface Candidate {
  definition: InstructionDefinition;
  fields: Fields;
  /** The only length in which it is acceptable. */
  length?: number;
}

export interface State {
  thumb: boolean;
  /** The older Thumb syntax, in which a 16-bit instruction sets the flags without an `s` to say so. */
  divided: boolean;
  it: number;
}

const invert = (value: number): number => ~value >>> 0;
const negate = (value: number): number => -value >>> 0;

/** Pairs of operations that do the same, given a constant changed in this way. */
const OPPOSITES = new Map(
  (
    [
      ['mov', 'mvn', invert],
      ['and', 'bic', invert],
      ['orr', 'orn', invert],
      ['adc', 'sbc', invert],
      ['add', 'sub', negate],
      ['cmp', 'cmn', negate],
    ] as const
  ).flatMap(([a, b, change]): [string, { name: string; change: typeof invert }][] => [
    [a, { name: b, change }],
    [b, { name: a, change }],
  ]),
);

const COMMUTATIVE = new Set(['add', 'adc', 'and', 'eor', 'orr', 'mul']);
const WIDE_FORMS = new Set(['add', 'sub', 'mov']);

function withConstant(name: string, fields: Fields, { divided }: State): Candidate[] {
  const opposite = OPPOSITES.get(name);
  const ways = [{ name, fields }];
  if (opposite && !fields.rotation)
    ways.push({ name: opposite.name, fields: { ...fields, imm: opposite.change(fields.imm) } });
  return [
    ...ways.map((way, index) => ({
      definition: findDefinition(way.name, 'constant'),
      fields: way.fields,
      length: index && !divided ? 4 : undefined,
    })),
    ...ways
      .filter((way) => WIDE_FORMS.has(way.name) && (way.name === name || name !== 'mvn'))
      .map((way) => ({ definition: findDefinition(`${way.name}w`), fields: way.fields })),
  ];
}

/** A branch that changes instruction set takes the long form, which the linker completes. */
function branch(self: Candidate, name: string, { target, site }: Binding, { thumb }: State): Candidate[] {
  if (target?.thumb === undefined) return [self];
  if (target.thumb !== thumb) {
    if (name.startsWith('cb')) reject({ kind: 'branch-changes-state', state: 'arm' }, target.column);
    return [{ definition: self.definition, fields: { ...self.fields, offset: 0 }, length: 4 }];
  }
  if (name.startsWith('cb') && self.fields.offset === -2)
    return [{ definition: findDefinition('nop'), fields: { cond: ALWAYS } }];
  if (name !== 'blx') return [self];
  return [
    {
      definition: findDefinition('bl'),
      fields: { ...self.fields, offset: parseBranchOffset(target, getVisiblePc(site.address, thumb)) },
    },
  ];
}

function thumbList(self: Candidate, name: string): Candidate[] {
  const { cond, Rn, P, U, W, list } = self.fields;
  // The 16-bit forms that reach lr and pc, and the one that stores downward, are for `push` and `pop` by name.
  const mayBeNarrow = name === 'push' || name === 'pop' || (list < 256 && !P);
  const narrow = mayBeNarrow ? [{ ...self, length: 2 }] : [];
  const [Rt, ...others] = listRegisters(list);
  if (others.length > 0) return [...narrow, { ...self, length: 4 }];
  // A 32-bit list must have two registers, so one alone becomes a plain load or store.
  const addressing: Fields = W ? { P, U, W, imm: 4 } : { P: 1, U, imm: 4 * P };
  const definition = findDefinition(/^(ldm|pop)/.test(name) ? 'ldr' : 'str', 'offset');
  return [...narrow, { definition, fields: { cond, Rn, Rt, ...addressing } }];
}

function unified({ definition, spelling }: Form, binding: Binding, fields: Fields, state: State): Candidate[] {
  const { name, operands } = spelling;
  const { cond, Rd, Rn, Rm, Rt, S, list } = fields;
  const self = { definition, fields };
  if (binding.movable !== undefined) {
    return withConstant('mov', { cond, Rd: Rt, imm: binding.movable }, state).map((move) => ({ ...move, length: 4 }));
  }
  if (state.thumb && Rd === PC && S && (name === 'mov' ? Rm === LR : name === 'sub' && Rn === LR && fields.imm === 0)) {
    return [{ definition: findDefinition('eret'), fields: { cond } }];
  }
  if (name === 'adr') return withConstant('add', fields, state);
  if (operands.includes('constant') && OPPOSITES.has(name)) return withConstant(name, fields, state);
  if ('offset' in fields) return branch(self, name, binding, state);
  if (state.thumb && list && fields.P !== fields.U && !fields.caret) return thumbList(self, name);
  if (state.thumb && COMMUTATIVE.has(name) && 'Rm' in fields) {
    return [{ ...self, length: 2 }, { definition, fields: { ...fields, Rn: Rm, Rm: Rn }, length: 2 }, self];
  }
  return [self];
}

export function listCandidates(form: Form, binding: Binding, state: State): Candidate[] {
  const { fields } = binding;
  const asWritten = unified(form, binding, fields, state);
  if (state.divided && form.spelling.name === 'nop') {
    return [{ definition: findDefinition('mov', 'Rm'), fields: { cond: fields.cond, Rd: 8, Rm: 8 } }];
  }
  if (!state.divided || state.it || form.spelling.suffix !== 'S' || fields.S) return asWritten;
  const isCopy = form.spelling.name === 'mov' && 'Rm' in fields && !fields.type && !fields.amount && !('Rs' in fields);
  const flagSetting = isCopy
    ? [
        {
          definition: findDefinition('add', 'constant'),
          fields: { cond: fields.cond, S: 1, Rd: fields.Rd, Rn: fields.Rm, imm: 0 },
        },
      ]
    : unified(form, binding, { ...fields, S: 1 }, state);
  return [...flagSetting.map((candidate) => ({ ...candidate, length: 2 })), ...asWritten];
}
