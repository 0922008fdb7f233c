// From one instruction's operands to its bytes.
import { catchAssemblyError, reject, type AssemblyError } from '../../../syntax/problem.ts';
import type { Encode, Site } from '../../../syntax/syntax.ts';
import { findFirstMatch, matchTemplate } from '../../fixed-width/match.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { CORE_REGISTERS } from '../banks.ts';
import { LR, PC } from '../registers.ts';
import { findRelocationType } from '../relocations.ts';
import type { SyntaxForm } from '../definition.ts';
import { listCandidates, type Candidate, type State } from './candidates.ts';
import { CORE_PARSERS, registerOperand } from './core-operands.ts';
import { encode, explainFailure } from './encode.ts';
import { EXTENSION_PARSERS } from './extension-operands.ts';
import type { Form, Mnemonic } from './mnemonics.ts';
import { parsePlainNumber, type Bind, type Binding, type Parser, type Source } from './operand.ts';

/** A form that the text fits, with what each operand will contribute. */
interface ParsedStatement {
  form: Form;
  binds: Bind[];
}

function getParser(operand: string): Parser {
  return (
    CORE_PARSERS[operand] ??
    EXTENSION_PARSERS[operand] ??
    (operand.startsWith('R') ? registerOperand : parsePlainNumber)(operand)
  );
}

/** Every form that fits, since values decide between some. The cursor ends at the end if there are any. */
function readOperands(forms: Form[], source: Omit<Source, 'suffix'>): ParsedStatement[] {
  const { cursor } = source;
  const readings: ParsedStatement[] = [];
  let end = cursor.position;
  const rejection = catchAssemblyError(() =>
    findFirstMatch(forms, cursor, (form) => {
      const binds: Bind[] = [];
      const chosen = matchTemplate(form.spelling.pieces, cursor, (operand, positions) => {
        const bind = getParser(operand)({ ...source, suffix: form.suffix });
        if (bind) positions[operand] = binds.push(bind) - 1;
        return bind !== undefined;
      });
      if (!chosen) return undefined;
      readings.push({ form, binds: Object.values(chosen).map((position) => binds[position]) });
      end = cursor.position;
      return undefined;
    }),
  );
  if (rejection && readings.length === 0) reject(rejection.problem, rejection.column);
  cursor.position = end;
  return readings;
}

/** Gives a value to each optional operand that was left out. */
function fillDefaults({ operands }: SyntaxForm, fields: Fields): void {
  const written = (...names: string[]): number => fields[operands.find((name) => names.includes(name)) ?? ''];
  if (operands[0] === 'Rd') fields.Rd ??= written('Rn', 'Rm');
  if (/^[SDQ]d$/.test(operands[0])) fields.Vd ??= fields[`V${operands[1][1]}`];
  if (operands.includes('Rt2')) fields.Rt2 ??= fields.Rt + 1;
  if (operands.includes('offset')) fields.U ??= 1;
}

function bind({ form: { spelling, suffix }, binds }: ParsedStatement, cond: number, site: Site): Binding {
  const fields: Fields = suffix === 's' ? { cond, S: 1 } : { cond };
  const binding: Binding = { site, fields, suspects: [] };
  const applyRules = (): void => {
    for (const rule of spelling.rules) if (rule.equal) fields[rule.field] ??= rule.value(fields, 0);
  };
  // Before the operands, which may depend on them; and after, for the rules that copy an operand.
  applyRules();
  for (const operand of binds) operand(binding);
  fillDefaults(spelling, fields);
  applyRules();
  return binding;
}

/** Refuses what the architecture leaves unpredictable, though it has bits for it. */
function checkPredictable({ name }: SyntaxForm, fields: Fields, { it, thumb }: State): void {
  const { Rd, Rt, Rt2, Rn, RdLo, RdHi, W, list } = fields;
  const loads = /^(ld|pop)/.test(name);
  const pairs = [
    [RdLo, RdHi],
    ...(loads ? [[Rt, Rt2]] : []),
    ...(loads && W
      ? [
          [Rt, Rn],
          [Rt2, Rn],
        ]
      : []),
  ];
  for (const [first, second] of pairs as (number | undefined)[][]) {
    if (first === undefined || first !== second) continue;
    reject({ kind: 'register-conflict', first: CORE_REGISTERS[first], second: CORE_REGISTERS[first] });
  }
  if (!thumb && /^(ld|st)r(ex)?d$/.test(name) && (Rt & 1 || Rt2 !== Rt + 1)) reject({ kind: 'odd-register-pair' });
  if (thumb && W && (list >> Rn) & 1 && (loads || list > 255)) {
    reject({ kind: 'register-conflict', first: CORE_REGISTERS[Rn], second: CORE_REGISTERS[Rn] });
  }
  if (thumb && list >> LR === 3) reject({ kind: 'register-not-allowed', name: 'lr', mnemonic: name });
  const branches = /^(bl?x?|tb[bh])$/.test(name) || Rd === PC || (loads && (Rt === PC || list >> PC === 1));
  if (branches && it & 7) reject({ kind: 'branch-inside-it' });
}

function encodeReading(
  text: string,
  reading: ParsedStatement,
  mnemonic: Mnemonic,
  state: State,
  site: Site,
): Uint8Array {
  const binding = bind(reading, mnemonic.cond, site);
  checkPredictable(reading.form.spelling, binding.fields, state);
  const candidatesWith = (fields: Fields): Candidate[] => listCandidates(reading.form, { ...binding, fields }, state);
  const candidates = candidatesWith(binding.fields);
  const asked = site.exactLength ?? mnemonic.length;
  const lengths = state.thumb && asked ? [asked] : [2, 4];
  const prefersWide = !asked && (binding.wide === true || site.minimumLength > 2);
  const bytes = (prefersWide ? encode(candidates, [4], state) : undefined) ?? encode(candidates, lengths, state);
  if (bytes) {
    binding.reference?.relocate?.({ type: findRelocationType(bytes, state.thumb) });
    return bytes;
  }
  if (site.exactLength && encode(candidates, [2, 4], state)) {
    reject({ kind: 'no-encoding-of-length', length: site.exactLength });
  }
  return explainFailure(text, binding, candidatesWith, lengths, state);
}

/** Undefined if the operands fit none of the mnemonic's forms. `stateOf` is asked once the whole text is read. */
export function readStatement(
  text: string,
  mnemonic: Mnemonic,
  source: Omit<Source, 'suffix'>,
  stateOf: () => State,
): Encode | undefined {
  const inState = ({ form }: ParsedStatement): number =>
    Number(form.definition.encodings.some(({ thumb }) => thumb === source.thumb));
  const readings = readOperands(mnemonic.forms, source).sort((a, b) => inState(b) - inState(a));
  if (readings.length === 0) return undefined;
  return (site) => {
    let first: AssemblyError | undefined;
    for (const reading of readings) {
      let bytes: Uint8Array | undefined;
      const rejection = catchAssemblyError(() => (bytes = encodeReading(text, reading, mnemonic, stateOf(), site)));
      if (bytes) return bytes;
      first ??= rejection;
    }
    return reject((first as AssemblyError).problem, first?.column);
  };
}
