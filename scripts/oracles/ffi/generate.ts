// Writes a C program that calls random functions three ways: directly, by ffi_call, and through a closure.
// Each way prints a hash of every scalar that arrived and every scalar that came back.
import { Random } from '../../../src/core/testing/random.ts';

/** `name` is both a C type and the end of its `ffi_type_` variable. A scalar has one leaf, with an empty path. */
interface Type {
  name: string;
  leaves: { path: string; scalar: string }[];
}

interface Case {
  result?: Type;
  parameters: Type[];
  /** How many parameters come before the `...`, if there is one. */
  named?: number;
}

const REALS = ['float', 'double'];
const NARROW = ['sint8', 'uint8', 'sint16', 'uint16', 'float'];
const SCALARS = [...NARROW, 'sint32', 'uint32', 'sint64', 'uint64', 'pointer', 'double'];
const STRUCT_COUNT = 40;

function generateScalarType(name: string): Type {
  return { name, leaves: [{ path: '', scalar: name }] };
}

function makeStructs(random: Random): { structs: Type[]; declarations: string[] } {
  const structs: Type[] = [];
  const declarations = Array.from({ length: STRUCT_COUNT }, (_, index) => {
    const allowed = random.chance(0.4) ? [random.pick(REALS)] : SCALARS;
    const nested = structs.filter(
      ({ leaves }) => leaves.length <= 3 && leaves.every(({ scalar }) => allowed.includes(scalar)),
    );
    const members = Array.from({ length: random.between(1, 5) }, () =>
      nested.length > 0 && random.chance(0.15) ? random.pick(nested) : generateScalarType(random.pick(allowed)),
    );
    const name = `S${index}`;
    structs.push({
      name,
      leaves: members.flatMap(({ leaves }, at) =>
        leaves.map(({ path, scalar }) => ({ path: `.m${at}${path}`, scalar })),
      ),
    });
    return `typedef struct { ${members.map((member, at) => `${member.name} m${at};`).join(' ')} } ${name};
      static ffi_type ffi_type_${name} = {0, 0, FFI_TYPE_STRUCT, (ffi_type *[]){${formatFfiTypes(members)}}};`;
  });
  return { structs, declarations };
}

function makeCase(random: Random, structs: Type[]): Case {
  const share = random.pick([0, 0.3, 0.7]);
  const scalars = random.pick([SCALARS, SCALARS, REALS]);
  const type = (): Type => (random.chance(share) ? random.pick(structs) : generateScalarType(random.pick(scalars)));
  const count = random.between(0, 20);
  const named = count > 0 && random.chance(0.2) ? random.between(1, count) : undefined;
  const parameters = Array.from({ length: count }, (_, index) => {
    const chosen = type();
    // va_start, too, needs a parameter that C does not promote.
    return index >= (named ?? Infinity) - 1 && NARROW.includes(chosen.name) ? generateScalarType('sint32') : chosen;
  });
  return { result: random.chance(0.1) ? undefined : type(), parameters, named };
}

function formatFfiTypes(types: Type[]): string {
  return [...types.map(({ name }) => `&ffi_type_${name}`), 'NULL'].join(', ');
}

function isStruct({ leaves }: Type): boolean {
  return leaves[0].path !== '';
}

function formatChecksum(variable: string, type?: Type): string {
  const mix = (scalar: string): string => (REALS.includes(scalar) ? 'mix_real(' : 'mix((uint64)');
  return (type?.leaves ?? []).map(({ path, scalar }) => `${mix(scalar)}${variable}${path});`).join(' ');
}

function formatInitializer(variable: string, { name, leaves }: Type): string {
  const value = (scalar: string): string => (REALS.includes(scalar) ? '(short)next() / 8.0' : `(${scalar})next()`);
  return `${name} ${variable}; ${leaves.map(({ path, scalar }) => `${variable}${path} = ${value(scalar)};`).join(' ')}`;
}

function generateSource({ result, parameters, named }: Case, id: number): string {
  const each = (text: (type: Type, name: string, index: number) => string): string[] =>
    parameters.map((type, index) => text(type, `p${index}`, index));
  const declared = each((type, name) => `${type.name} ${name}`);
  const list = named ? `${declared.slice(0, named).join()}, ...` : declared.join() || 'void';
  const fetched = each((type, name) => `${type.name} ${name} = va_arg(list, ${type.name});`);
  const resultName = result?.name ?? 'void';
  // Integer results travel as a whole ffi_arg.
  const stored = result && /int/.test(result.name) ? 'ffi_arg' : resultName;
  const call = (callee: string): string =>
    `{ ${result ? `${resultName} r =` : ''} ${callee}(${each((_, name) => name).join()}); ${formatChecksum('r', result)} } report();`;
  return `
    APART ${resultName} callee${id}(${list}) {
      ${named ? `va_list list; va_start(list, p${named - 1}); ${fetched.slice(named).join(' ')} va_end(list);` : ''}
      ${each((type, name) => `${formatChecksum(name, type)} ${isStruct(type) ? `scribble(&${name});` : ''}`).join('\n')}
      ${result ? `${formatInitializer('r', result)} return r;` : ''}
    }
    static void handler${id}(ffi_cif *cif, void *result, void **args, void *data) {
      if (data != &hash || cif->nargs != ${parameters.length}) abort();
      ${result ? `*(${stored} *)result = (${stored})` : ''}
      callee${id}(${each((type, _, index) => `*(${type.name} *)args[${index}]`).join()});
    }
    APART static void case${id}(void) {
      hash = ${id};
      ${each((type, name) => formatInitializer(name, type)).join('\n')}
      static ffi_type *types[] = {${formatFfiTypes(parameters)}};
      void *args[] = {${[...each((_, name) => `&${name}`), 'NULL'].join()}};
      ffi_cif cif;
      if (${named ? `ffi_prep_cif_var(&cif, FFI_DEFAULT_ABI, ${named}` : 'ffi_prep_cif(&cif, FFI_DEFAULT_ABI'},
          ${parameters.length}, &ffi_type_${resultName}, types) != FFI_OK) abort();
      hash = 0;
      ${call(`callee${id}`)}
      ${result ? `${stored} r;` : ''}
      ffi_call(&cif, FFI_FN(callee${id}), ${result ? '&r' : 'NULL'}, args); ${formatChecksum('r', result)} report();
      ${call(`((__typeof(callee${id}) *)make_closure(&cif, handler${id}))`)}
    }`;
}

export function generate(seed: number, count: number): string {
  const random = new Random(seed);
  const { structs, declarations } = makeStructs(random);
  const ids = Array.from({ length: count }, (_, id) => id);
  return [
    '#include "harness.h"',
    ...declarations,
    ...ids.map((id) => generateSource(makeCase(random, structs), id)),
    `int main(void) { ${ids.map((id) => `case${id}();`).join(' ')} }`,
  ].join('\n');
}
