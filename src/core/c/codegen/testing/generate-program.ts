// A seeded generator of well-defined C programs, whose output is the same on every target. Each function folds its
// arguments and locals into a hash, from which its result is made. With `PART` defined as 1 or 2, the source holds
// only every other function, so that two compilers can each build half of the program.
import { Random } from '../../../testing/random.ts';
import { CLAMP_DEFINITION, ExpressionGenerator } from './generated-expressions.ts';
import { DOUBLE, generateRecord, INT, listElementLeaves, listLeaves, pickScalar, UINT64 } from './generated-types.ts';
import type { GeneratedType, Leaf, RecordType } from './generated-types.ts';

interface GeneratedFunction {
  name: string;
  result: GeneratedType;
  parameters: GeneratedType[];
  /** How many of `parameters` come before the `...`. */
  namedCount: number;
  attribute: string;
}

const FUNCTION_COUNT = 8;
/** Each call multiplies the length of the run. */
const MAX_CALLS_PER_FUNCTION = 2;

const PREAMBLE = `#include <stdarg.h>
int printf(const char *, ...);
#ifndef PART
#define PART 3
#endif
#ifdef __i386__
#define STDCALL __attribute__((stdcall))
#define FASTCALL __attribute__((fastcall))
#else
#define STDCALL
#define FASTCALL
#endif
${CLAMP_DEFINITION}`;

class ProgramGenerator {
  readonly #random: Random;
  readonly #expressions: ExpressionGenerator;
  readonly #records: RecordType[] = [];
  readonly #functions: GeneratedFunction[] = [];
  #nameCount = 0;
  #callsLeft = 0;
  /** The scalars that the current function may assign. */
  #targets: Leaf[] = [];

  constructor(seed: number) {
    this.#random = new Random(seed);
    this.#expressions = new ExpressionGenerator(this.#random);
  }

  generate(): string {
    for (let index = 0; index < 4; index++) this.#records.push(generateRecord(this.#random, this.#records));
    const globalType = this.#random.pick(this.#records);
    const globalLeaves = listLeaves(globalType, '');
    const constants = globalLeaves.map(({ path }) => `${path} = ${this.#random.below(100)}`);
    const lines = [PREAMBLE, ...this.#records.map(({ definition }) => definition), `extern ${globalType.name} shared;`];
    const addPart = (part: number, body: string[]): number => lines.push(`#if PART & ${part}`, ...body, '#endif');
    addPart(1, [`${globalType.name} shared = { ${constants.join(', ')} };`]);
    for (let index = 0; index < FUNCTION_COUNT; index++) {
      const signature = this.#generateSignature(`f${index}`);
      lines.push(`${this.#formatHead(signature)};`);
      this.#expressions.leaves = listLeaves(globalType, 'shared').slice(0, 3);
      addPart(1 + (index % 2), this.#generateFunction(signature));
      this.#functions.push(signature);
    }
    this.#expressions.leaves = [];
    const calls = this.#functions.flatMap((callee) => [
      `{ ${this.#generateCall(callee).join(' ')} }`,
      `printf("${callee.name} %llx\\n", hash);`,
    ]);
    addPart(2, ['int main(void) {', 'unsigned long long hash = 1;', ...calls, 'return hash % 100;', '}']);
    return `${lines.join('\n')}\n`;
  }

  #pickType(): GeneratedType {
    return this.#random.chance(0.15) ? this.#random.pick(this.#records) : pickScalar(this.#random);
  }

  #createName(prefix: string): string {
    return prefix + String(this.#nameCount++);
  }

  #generateSignature(name: string): GeneratedFunction {
    const random = this.#random;
    const parameters = Array.from({ length: random.below(random.chance(0.2) ? 14 : 5) }, () => this.#pickType());
    const result = this.#pickType();
    if (!random.chance(0.15)) {
      const attribute = random.chance(0.15) ? random.pick(['STDCALL ', 'FASTCALL ']) : '';
      return { name, result, parameters, namedCount: parameters.length, attribute };
    }
    const named = [...parameters.splice(0, random.below(3)), INT];
    const promote = (type: GeneratedType): GeneratedType =>
      type.name === 'float' ? DOUBLE : /_Bool|char|short/.test(type.name) ? INT : type;
    return {
      name,
      result,
      parameters: [...named, ...parameters.map(promote), DOUBLE],
      namedCount: named.length,
      attribute: '',
    };
  }

  #formatHead({ name, result, parameters, namedCount, attribute }: GeneratedFunction): string {
    const list = parameters.slice(0, namedCount).map((type, index) => `${type.name} p${index}`);
    if (namedCount < parameters.length) list.push('...');
    return `${attribute}${result.name} ${name}(${list.join(', ') || 'void'})`;
  }

  #declare(leaves: Leaf[]): void {
    this.#expressions.leaves = [...this.#expressions.leaves, ...leaves];
    this.#targets = [...this.#targets, ...leaves];
  }

  #formatHashing(leaves: readonly Leaf[]): string[] {
    return leaves.map(({ path, type }) => {
      const value = type.kind === 'float' ? `(long long)(clamp(${path}) * 4096)` : `(${type.portableName})${path}`;
      return `hash = hash * 31 + ${value};`;
    });
  }

  /** A braced initialiser for a record. It may leave scalars out, which makes them zero. */
  #generateInitializer(type: GeneratedType, depth: number): string {
    if (type.kind !== 'record') {
      const value = this.#expressions.generate(type, depth);
      return type.name === type.portableName ? value : `(${type.name})${value}`;
    }
    const given = type.leaves.filter((_, index) => index === 0 || this.#random.chance(0.85));
    return `{ ${given.map((leaf) => `${leaf.path} = ${this.#expressions.generate(leaf.type, 0)}`).join(', ')} }`;
  }

  #generateCall({ name, result, parameters }: GeneratedFunction): string[] {
    const values = parameters.map(
      (type) =>
        (type.kind === 'record' ? `(${type.name})` : '') + this.#generateInitializer(type, this.#random.below(2)),
    );
    const variable = this.#createName('r');
    const callee = this.#random.chance(0.2) ? `(hash ? ${name} : &${name})` : name;
    return [
      `${result.name} ${variable} = ${callee}(${values.join(', ')});`,
      ...this.#formatHashing(listLeaves(result, variable)),
    ];
  }

  #generateDeclaration(): string[] {
    const random = this.#random;
    const type = this.#pickType();
    const name = this.#createName('v');
    if (!random.chance(0.2)) {
      const declaration = `${type.name} ${name} = ${this.#generateInitializer(type, 2)};`;
      this.#declare(listLeaves(type, name));
      return [declaration];
    }
    const length = random.chance(0.15) ? random.pick([70, 300, 1100, 9000]) : 2 + random.below(6);
    const declaration = `${type.name} ${name}[${length}] = { ${this.#generateInitializer(type, 1)} };`;
    this.#declare([...listElementLeaves(type, name, 1), ...listLeaves(type, `${name}[${length - 1}]`)]);
    const indexed = listLeaves(type, `${name}[hash % ${length}]`).slice(0, 1);
    return [declaration, ...this.#formatHashing(indexed)];
  }

  #generateAssignment(): string[] {
    const random = this.#random;
    if (this.#targets.length === 0) return this.#generateDeclaration();
    const { path, type, isBitField } = random.pick(this.#targets);
    const value = this.#expressions.generate(type, random.below(4));
    if (type.kind === 'float' || type.name !== type.portableName || random.chance()) return [`${path} = ${value};`];
    const canWrap = type.name.startsWith('unsigned') && !isBitField && type.name !== 'unsigned short';
    if (canWrap && random.chance(0.4)) return [`hash += ${random.pick([`${path}++`, `--${path}`])};`];
    return [`hash ^= (${type.name})(${path} ${random.pick(canWrap ? ['+', '-', '*'] : ['&', '|', '^'])}= ${value});`];
  }

  #generateBlock(depth: number, length = 1 + this.#random.below(3)): string[] {
    const [leaves, targets] = [this.#expressions.leaves, this.#targets];
    const statements = Array.from({ length }, () => this.#generateStatement(depth)).flat();
    const hashing = this.#formatHashing(this.#targets.slice(targets.length));
    [this.#expressions.leaves, this.#targets] = [leaves, targets];
    return ['{', ...statements, ...hashing, '}'];
  }

  #generateLoop(depth: number): string[] {
    const random = this.#random;
    const counter = this.#createName('i');
    const callsLeft = this.#callsLeft;
    this.#callsLeft = 0;
    const exit = `if (${this.#expressions.generateCondition(1)}) ${random.pick(['break', 'continue'])};`;
    const body = ['{', ...this.#generateBlock(depth), exit, `hash += ${counter};`, '}'];
    this.#callsLeft = callsLeft;
    if (random.chance(0.6)) return [`for (int ${counter} = 0; ${counter} < 3; ${counter}++)`, ...body];
    if (random.chance()) return [`int ${counter} = 3;`, `while (${counter}--)`, ...body];
    return [`int ${counter} = 2;`, 'do', ...body, `while (--${counter} > 0);`];
  }

  #generateSwitch(depth: number): string[] {
    const random = this.#random;
    const scale = random.pick(['', '', ' * 0x100000001LL']);
    const values = random.several([-6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5], random.pick([2, 3, 11]));
    const labels = [...values.map((value) => `case ${value}${scale}:`), ...(random.chance() ? ['default:'] : [])];
    const cases = random
      .several(labels, labels.length)
      .flatMap((label, index) => [
        label,
        ...(index < 2 ? this.#generateBlock(depth, 1) : [`hash = hash * 3 + ${index};`]),
        random.chance(0.7) ? 'break;' : ';',
      ]);
    return [`switch (((int)(hash % 13) - 6)${scale}) {`, ...cases, '}'];
  }

  #generateDynamicArray(): string[] {
    const [name, length, type] = [this.#createName('a'), this.#createName('n'), pickScalar(this.#random)];
    const declaration = this.#random.chance(0.7)
      ? `${type.name} ${name}[${length}];`
      : `${type.name} *${name} = __builtin_alloca(${length} * sizeof *${name});`;
    const last = { path: `${name}[${length} - 1]`, type };
    const assignment = `${last.path} = ${this.#expressions.generate(type, 1)};`;
    return [
      '{',
      `int ${length} = 1 + hash % 9;`,
      declaration,
      assignment,
      ...this.#generateBlock(0),
      ...this.#formatHashing([last]),
      '}',
    ];
  }

  #generateStatement(depth: number): string[] {
    const random = this.#random;
    const choice = random.below(depth > 0 ? 100 : 70);
    if (choice < 25) return this.#generateDeclaration();
    if (choice < 27) return [`hash += ${this.#expressions.generateDeep(4 + random.below(20))};`];
    if (choice < 40 && this.#functions.length > 0 && this.#callsLeft-- > 0)
      return this.#generateCall(random.pick(this.#functions));
    if (choice < 70) return this.#generateAssignment();
    if (choice < 80) {
      const condition = this.#expressions.generateCondition(2);
      return [`if (${condition})`, ...this.#generateBlock(depth - 1), 'else', ...this.#generateBlock(depth - 1)];
    }
    if (choice < 90) return this.#generateLoop(depth - 1);
    if (choice < 94) return this.#generateSwitch(depth - 1);
    if (choice < 97) return this.#generateDynamicArray();
    const label = this.#createName('skip');
    return [
      `if (${this.#expressions.generateCondition(1)}) goto ${label};`,
      ...this.#generateBlock(depth - 1),
      `${label}:;`,
    ];
  }

  #generateFunction(signature: GeneratedFunction): string[] {
    const { parameters, namedCount, result } = signature;
    this.#callsLeft = MAX_CALLS_PER_FUNCTION;
    this.#targets = [];
    const lines = [`${this.#formatHead(signature)} {`, 'unsigned long long hash = 7;'];
    if (namedCount < parameters.length) {
      const reads = parameters.map(({ name }, index) => `${name} p${index} = va_arg(list, ${name});`).slice(namedCount);
      lines.push('va_list list;', `va_start(list, p${namedCount - 1});`, ...reads, 'va_end(list);');
    }
    this.#declare(parameters.flatMap((type, index) => listLeaves(type, `p${index}`)));
    lines.push(...this.#generateBlock(2, 1 + this.#random.below(5)), ...this.#formatHashing(this.#targets));
    this.#expressions.leaves = [{ path: 'hash', type: UINT64 }];
    const folded = listLeaves(result, 'result').map(
      ({ path, type }) =>
        `${path} = (${type.portableName})(${type.kind === 'float' ? 'hash % 100003' : 'hash'}); hash = hash * 5 + (hash >> 32);`,
    );
    return [...lines, `${result.name} result;`, 'hash ^= hash >> 32;', ...folded, 'return result;', '}'];
  }
}

export function generateProgram(seed: number): string {
  return new ProgramGenerator(seed).generate();
}
