/**
 * For each directory, its subdirectories from the highest layer to the lowest. A subdirectory may import only those in
 * later layers, so no two import each other. Names in one string share a layer. An unlisted one may import no sibling.
 */
export const LAYERS: Record<string, string[]> = {
  src: ['pages', 'site', 'widgets build cli', 'debugger libraries', 'strings', 'core'],
  'src/build': ['exercises', 'listings'],
  'src/core': [
    'driver',
    'grading',
    'c',
    'assembler',
    'linker views',
    'session',
    'calls libc isa',
    'syntax testing',
    'program',
    'abi',
    'machine',
  ],
  'src/core/c': ['prototype', 'preprocessor', 'parser', 'semantics', 'types', 'codegen'],
  'src/core/c/codegen': ['lowering', 'operations selectors', 'machine'],
  'src/core/isa': ['x86 arm64 armv7', 'fixed-width testing'],
  'src/core/isa/arm64': ['vector', 'float', 'integer'],
  'src/core/isa/armv7': ['assembler', 'instructions'],
  'src/core/isa/x86': ['sampling', 'assembler'],
  'src/debugger': ['authoring', 'batch exercises libraries panels', 'objc', 'present'],
  'src/site': ['layout', 'exercises', 'components', 'search work loading styles', 'icons'],
  'src/strings': ['zh-cn', 'en', 'shared'],
  'src/widgets': [
    'playground exercises type-encoding',
    'convention-explorer memory-map objects register-banks',
    'stepper',
    'editor',
    'shared storage',
  ],
};
