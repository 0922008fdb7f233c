// Reads and assembles guest libraries, for the build and for the command. See docs/guest-libraries.md.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assembleObject, TARGETS, type DebugInfo, type ObjectFile, type TargetName } from '../core/index.ts';
import { describeProblem } from '../strings/en/problems.ts';

export interface Manifest {
  targets: TargetName[];
  /** The function that prepares the library and then calls `main`. */
  entry?: string;
}

export interface CompiledLibraryFile {
  file: string;
  assembly: string[];
  /** For each line of `assembly`, the line of the source file that it came from, or 0. */
  sourceLines: number[];
  debug: DebugInfo;
}

/** What `npm run listings` commits for one library and one target. */
export interface CompiledLibrary {
  sourceHash: string;
  files: CompiledLibraryFile[];
}

/** A file's assembly, compiled or written by hand. `file` starts with the library's name, as in `objc/cache.c`. */
export interface LibraryFile extends Partial<CompiledLibraryFile> {
  file: string;
  assembly: string[];
  source?: string;
}

/** A static function that follows a call to `abort` would otherwise pass for a label inside its neighbour. */
function declareFunctions(object: ObjectFile): ObjectFile {
  const symbols = object.symbols.map((symbol) =>
    symbol.type === 'label' && symbol.kind === 'code' ? { ...symbol, declared: true } : symbol,
  );
  return { ...object, symbols };
}

export async function assembleLibraryFile({ file, assembly }: LibraryFile, target: TargetName): Promise<ObjectFile> {
  const { object, diagnostics } = await assembleObject({ name: file, text: assembly.join('\n') }, target);
  if (object) return { ...declareFunctions(object), isLibrary: true };
  throw new Error(`${file}:${diagnostics[0].line}: ${describeProblem(diagnostics[0].problem)}`);
}

/** A directory with one subdirectory for each library. */
export class LibraryDirectory {
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
  }

  listNames(): string[] {
    return readdirSync(this.#path).filter((name) => existsSync(join(this.#path, name, 'library.json')));
  }

  readManifest(name: string): Manifest {
    const names = this.listNames();
    if (!names.includes(name)) throw new Error(`no library is named ${name}; there is ${names.join(', ')}`);
    return JSON.parse(this.#readText(name, 'library.json')) as Manifest;
  }

  /** The entry that one of the libraries asks for, if any does. */
  findEntry(names: readonly string[]): string | undefined {
    return names.map((name) => this.readManifest(name).entry).find(Boolean);
  }

  listCompilableSources(name: string, target: TargetName): string[] {
    return this.#listFiles(name, target, 'cm').map((file) => join(this.#path, name, file));
  }

  getCompiledPath(name: string, target: TargetName): string {
    return join(this.#path, name, `${target}.json`);
  }

  readCompiled(name: string, target: TargetName): CompiledLibrary | undefined {
    const path = this.getCompiledPath(name, target);
    return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as CompiledLibrary) : undefined;
  }

  /** Hand-written files come first. */
  readFiles(name: string, target: TargetName): LibraryFile[] {
    const { targets } = this.readManifest(name);
    if (!targets.includes(target))
      throw new Error(`the library ${name} is for ${targets.join(' and ')}, not ${target}`);
    const written = this.#listFiles(name, target, 's').map((file) => ({
      file,
      assembly: this.#readText(name, file).split('\n'),
    }));
    const compiled = (this.readCompiled(name, target)?.files ?? []).map((file) => ({
      ...file,
      source: this.#readText(name, file.file),
    }));
    return [...written, ...compiled].map((file) => ({ ...file, file: `${name}/${file.file}` }));
  }

  assemble(names: readonly string[], target: TargetName): Promise<ObjectFile[]> {
    const files = names.flatMap((name) => this.readFiles(name, target));
    return Promise.all(files.map((file) => assembleLibraryFile(file, target)));
  }

  #readText(name: string, file: string): string {
    return readFileSync(join(this.#path, name, file), 'utf8')
      .replaceAll('\r\n', '\n')
      .trimEnd();
  }

  /** `send.arm64.s` is for one architecture, and `cache.c` for all. */
  #listFiles(name: string, target: TargetName, extensions: string): string[] {
    const pattern = new RegExp(`^[\\w-]+(\\.${TARGETS[target].architecture})?\\.[${extensions}]$`);
    return readdirSync(join(this.#path, name))
      .filter((file) => pattern.test(file))
      .sort();
  }
}
