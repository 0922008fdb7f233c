import { RuleTester } from 'eslint';
import { resolve } from 'node:path';
import ts from 'typescript-eslint';
import { describe, it } from 'vitest';
import { importDirection } from './import-direction.ts';

Object.assign(RuleTester, { describe, it });

const createCase = ([file, code]) => ({ filename: resolve(file), code });

new RuleTester({ languageOptions: { parser: ts.parser } }).run('import-direction', importDirection, {
  valid: [
    ['src/widgets/stepper/a.ts', "import '../../debugger/a.ts'"],
    ['src/widgets/stepper/a.ts', "import '../editor/a.ts'"],
    ['src/core/assembler/paste/a.ts', "import '../a.ts'"],
    ['src/core/assembler/a.ts', "import './paste/a.ts'"],
    ['src/build/a.ts', "import 'vite'"],
  ].map(createCase),
  invalid: [
    ['src/build/listings/a.ts', "import '../../widgets/stepper/a.ts'"],
    ['src/widgets/editor/a.ts', "import type { A } from '../stepper/a.ts'"],
    ['src/widgets/stepper/a.ts', "await import('../objects/a.ts')"],
    ['src/core/session/a.ts', "export * from '../assembler/a.ts'"],
    ['src/core/isa/x86/a.ts', "type A = typeof import('../../assembler/a.ts')"],
    ['src/core/isa/x86/a.ts', "import '../arm64/a.ts'"],
    ['src/core/unlisted/a.ts', "import '../machine/a.ts'"],
  ].map((input) => ({ ...createCase(input), errors: [{ message: /may not import/ }] })),
});
