// The names that a program may use without defining them.
import type { Target } from '../abi/targets.ts';
import { toCName, type Program } from '../program/program.ts';

/**
 * What the C++ and Objective-C runtimes and the unwinder define. Compilers put these addresses in tables and on paths
 * that most runs never take, so they link, and a run that reads or calls one stops with its name.
 */
const RUNTIME_SYMBOLS = [
  /^(?:__dso_handle|__g(?:xx|cc)_personality_\w+|__aeabi_unwind_cpp_pr\d|__cxa_(?:pure|deleted)_virtual)$/,
  // The namespaces `std` and `__cxxabiv1`, and the type information of the built-in types.
  /^_Z(?:T[IVST])?N?K?(?:St|10__cxxabiv1)|^_ZTI(?:PK?)?[a-z]$/,
  /^(?:(?:vtable|typeinfo) for )?(?:std|__cxxabiv1)::|^typeinfo for [a-z *]+$/,
  /^(?:_objc_empty_(?:cache|vtable)|_NSConcrete\w+Block)$/,
];

/** Returns those of `names` that the built-in library, or a runtime beside it, defines. */
export async function findSystemSymbols(names: readonly string[], target: Target): Promise<Set<string>> {
  if (names.length === 0) return new Set();
  const { createHostLibc } = await import('../libc/index.ts');
  const imports = names.map((name, address) => ({ name: toCName(name, target), address }));
  const program: Program = {
    target: target.name,
    dialect: '',
    files: [],
    segments: [],
    symbols: [],
    lineTable: [],
    imports,
    pasted: false,
  };
  const { functions, variables } = await createHostLibc(program, {
    code: names.length,
    state: 0,
    streams: 0,
    heap: 0,
    heapSize: 0,
  });
  return new Set(
    names.filter(
      (_, index) =>
        functions.has(index) ||
        variables.has(index) ||
        RUNTIME_SYMBOLS.some((pattern) => pattern.test(imports[index].name)),
    ),
  );
}
