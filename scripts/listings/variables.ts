import type { DebugInfo, Target, ValueType, Variable } from '../../src/core/index.ts';
import { getName, findStatement, type Entry } from './dwarf.ts';
import { getBaseName, findBasesAfterPrologue } from './prologue.ts';
import { getDefinedSymbol, isLocalLabel, type Statement } from './statements.ts';
import { readType } from './types.ts';

export interface Unit {
  target: Target;
  statements: Statement[];
  entries: Entry[];
}

/** The line on which the reader sees a statement. */
type LineOf = (statement: Statement) => number | undefined;

function getPointerSize({ architecture }: Target): number {
  return architecture === 'i386' || architecture === 'armv7' ? 4 : 8;
}

export function unquote(symbol: string): string {
  return symbol.replace(/^"(.*)"$/, '$1');
}

/** DWARF names a whole register, or on AArch64 an arbitrary part; the reader wants the part that the code uses. */
function registerName(dwarfName: string, { size }: ValueType, { architecture }: Target): string {
  const name = dwarfName.toLowerCase();
  if (architecture === 'x86-64' && size <= 4) return name.replace(/^r(\d+)$/, 'r$1d').replace(/^r(?=\D)/, 'e');
  if (architecture !== 'arm64') return name;
  const [narrow, wide] = /^[wx]/.test(name) ? 'wx' : 'sd';
  return (size <= 4 ? narrow : size <= 8 ? wide : 'q') + name.slice(1);
}

function createPointerType({ name }: ValueType, size: number): ValueType {
  return { kind: 'pointer', name: `${name} *`, size };
}

/** The entries of a scope and of those nested in it. */
function listDescendants(scope: Entry): Entry[] {
  return scope.children.flatMap((child) => (child.tag === 'lexical_block' ? listDescendants(child) : [child]));
}

function readVariables(unit: Unit, subprogram: Entry, start: number, end: number, lineOf: LineOf): Variable[] {
  const { statements, target } = unit;
  const pointerSize = getPointerSize(target);
  const frameBase = /^DW_OP_reg\d+ (\w+)$/.exec(subprogram.attributes.frame_base ?? '')?.[1];
  const offsetOf = (expression: string, at: number): number | undefined => {
    const match = /^DW_OP_(?:fbreg |breg\d+ (\w+))([+-]\d+)$/.exec(expression);
    if (!match) return undefined;
    const register = match.at(1) ?? frameBase;
    if (register === undefined) return Number(match[2]);
    const base = findBasesAfterPrologue(statements.slice(start, at), target, pointerSize).get(getBaseName(register));
    return base === undefined ? undefined : base + Number(match[2]);
  };

  return listDescendants(subprogram).flatMap((entry): Variable[] => {
    const name = getName(entry)?.replace('.block_descriptor', 'block');
    const { location = '' } = entry.attributes;
    if (!name || name.startsWith('__vla') || !/^(variable|formal_parameter)$/.test(entry.tag)) return [];
    const role = entry.tag === 'variable' ? 'local' : 'argument';
    const type = readType(entry, pointerSize);
    // A block's function reaches its captures through the block, and a `__block` variable through one more pointer.
    const [, captured, further] = /, DW_OP_deref, DW_OP_plus_uconst (0x\w+)(.*)$/.exec(location) ?? [];
    if (captured) {
      const held = further ? { name: `&${name}`, type: createPointerType(type, pointerSize) } : { name, type };
      return [{ ...held, role, blockOffset: Number(captured) }];
    }
    const pointerOffset = location.endsWith(', DW_OP_deref')
      ? offsetOf(location.split(', ').slice(0, -1).join(), end)
      : undefined;
    if (pointerOffset !== undefined) {
      // The frame holds only its address: a struct passed by reference, or an array of variable length.
      return [{ name: `&${name}`, role, type: createPointerType(type, pointerSize), frameOffset: pointerOffset }];
    }
    const listed = [...location.matchAll(/\[(0x\w+), (0x\w+)\): (.*)/g)];
    const ranges = listed.map(([, from, to, expression]) => ({
      from: findStatement(from),
      to: findStatement(to),
      expression,
    }));
    const offsets =
      listed.length > 0 ? ranges.map(({ from, expression }) => offsetOf(expression, from)) : [offsetOf(location, end)];
    const frameOffset = offsets.find((offset) => offset !== undefined);
    const registers = (listed.length > 0 ? ranges : [{ from: start, to: end, expression: location }]).flatMap(
      ({ from, to, expression }) => {
        const register = /^DW_OP_reg\w+ (\w+)$/.exec(expression)?.[1];
        const lines = statements
          .slice(from, to)
          .flatMap((inside) => (inside.kind === 'instruction' && lineOf(inside)) || []);
        if (!register || lines.length === 0) return [];
        return [{ name: registerName(register, type, target), first: lines[0], last: lines[lines.length - 1] }];
      },
    );
    if (frameOffset === undefined && registers.length === 0) return [];
    return [{ name, role, type, frameOffset, registers: registers.length > 0 ? registers : undefined }];
  });
}

export function readDebugInfo(unit: Unit, lineOf: LineOf): DebugInfo {
  const { statements, target, entries } = unit;
  const debug: DebugInfo = { functions: {}, globals: {} };
  for (const entry of entries.flatMap((outer) =>
    outer.tag === 'subprogram' ? [outer, ...listDescendants(outer)] : [outer],
  )) {
    const { low_pc, high_pc, ranges = '', location = '' } = entry.attributes;
    const name = getName(entry);
    const address = /^DW_OP_addr (\w+)$/.exec(location)?.[1];
    const symbol = address && getDefinedSymbol(statements[findStatement(address)]);
    if (name && symbol) debug.globals[unquote(symbol)] = { name, type: readType(entry, getPointerSize(target)) };

    // A function with a cold part has ranges, of which its entry is in the first.
    const [, low = low_pc, high = high_pc] = /\[(0x\w+), (0x\w+)\)/.exec(ranges) ?? [];
    if (entry.tag !== 'subprogram' || !low || !high) continue;
    const start = findStatement(low);
    const label = statements
      .slice(0, start + 1)
      .findLast(({ kind, head }) => kind === 'label' && !isLocalLabel(head, target));
    if (label) debug.functions[unquote(label.head)] = readVariables(unit, entry, start, findStatement(high), lineOf);
  }
  return debug;
}
