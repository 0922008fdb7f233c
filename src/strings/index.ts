/** The book's languages, by directory name under content/ and src/strings/. */
export const LANGUAGES = {
  en: { name: 'English', tag: 'en', hasItalics: true },
  'zh-cn': { name: '简体中文', tag: 'zh-CN', hasItalics: false },
} as const;

export type Language = keyof typeof LANGUAGES;

export const DEFAULT_LANGUAGE: Language = 'en';

/** One line per topic. The English file gives the shape that every language mirrors. */
interface Topics {
  'c-diagnostics': typeof import('./en/c-diagnostics.ts');
  conventions: typeof import('./en/conventions.ts');
  'type-encoding': typeof import('./en/type-encoding.ts');
  editor: typeof import('./en/editor.ts');
  exercises: typeof import('./en/exercises.ts');
  grading: typeof import('./en/grading.ts');
  work: typeof import('./en/work.ts');
  findings: typeof import('./en/findings.ts');
  inference: typeof import('./en/inference.ts');
  'instructions/arm64': typeof import('./en/instructions/arm64.ts');
  'instructions/armv7': typeof import('./en/instructions/armv7.ts');
  'instructions/x86': typeof import('./en/instructions/x86.ts');
  libraries: typeof import('./en/libraries.ts');
  objects: typeof import('./en/objects.ts');
  'memory-map': typeof import('./en/memory-map.ts');
  'register-banks': typeof import('./en/register-banks.ts');
  playground: typeof import('./en/playground.ts');
  problems: typeof import('./en/problems.ts');
  stepper: typeof import('./en/stepper.ts');
  steps: typeof import('./en/steps.ts');
  stops: typeof import('./en/stops.ts');
  'swift-symbol': typeof import('./en/swift-symbol.ts');
  tips: typeof import('./en/tips.ts');
  reference: typeof import('./en/reference.ts');
  site: typeof import('./en/site.ts');
}

/** Loads one topic in one language. Each file is a chunk of its own, so a page downloads only what it asks for. */
export function loadStrings<Topic extends keyof Topics>(language: Language, topic: Topic): Promise<Topics[Topic]> {
  const files = import.meta.glob<Topics[Topic]>([
    './*/*.ts',
    './*/instructions/*.ts',
    '!./**/*.test.ts',
    '!./shared/**',
  ]);
  const load = files[`./${language}/${topic}.ts`];
  if (!load) throw new Error(`src/strings/${language}/${topic}.ts is missing.`);
  return load();
}
