import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { BatchRun } from '../debugger/batch/batch-run.ts';
import { BadInput } from './bad-input.ts';
import { compile } from './compile.ts';
import { load } from './load.ts';
import { HELP, parseOptions, type Options } from './options.ts';
import { escapeControlCharacters } from './printable.ts';
import { formatSummary } from './summary.ts';

const LINES_PER_WRITE = 1000;

async function print(lines: Iterable<string>): Promise<void> {
  let batch: string[] = [];
  const flush = async (): Promise<void> => {
    if (!process.stdout.write(escapeControlCharacters(batch.join('')))) await once(process.stdout, 'drain');
    batch = [];
  };
  for (const line of lines) if (batch.push(`${line}\n`) === LINES_PER_WRITE) await flush();
  await flush();
}

/** Prints the end of a run. `programOutput` is where the program's own standard output goes. */
function finish(batchRun: BatchRun, file: string, options: Options, programOutput: NodeJS.WriteStream): number {
  const result = batchRun.getReport(options);
  if (options.json) {
    process.stdout.write(`${escapeControlCharacters(JSON.stringify(result))}\n`);
    return 0;
  }
  for (const { stream, bytes } of batchRun.listOutput())
    (stream === 'stdout' ? programOutput : process.stderr).write(bytes);
  process.stderr.write(escapeControlCharacters(formatSummary(file, result)));
  return result.stop === 'exit' ? 0 : 1;
}

const COMMANDS: Record<string, (batchRun: BatchRun, file: string, options: Options) => number | Promise<number>> = {
  run(batchRun, file, options) {
    batchRun.run(options.maxSteps);
    return finish(batchRun, file, options, process.stdout);
  },
  async trace(batchRun, file, options) {
    await print(batchRun.trace(options.maxSteps));
    return finish(batchRun, file, options, process.stderr);
  },
  async asm(batchRun) {
    await print(batchRun.disassemble());
    return 0;
  },
};

async function serveBook(port: number | undefined): Promise<number> {
  const book = fileURLToPath(new URL('../../dist/', import.meta.url));
  if (!existsSync(book)) throw new BadInput('callret: the book has not been built; run npm run build');
  const { serve } = await import('./serve.ts');
  const { url } = await serve(book, port).catch((error: Error) => {
    throw new BadInput(`callret: cannot serve the book (${error.message}); choose another port with --port`);
  });
  process.stdout.write(`Call and Return is at ${url}\n`);
  return 0;
}

async function dispatch(options: Options): Promise<number> {
  const { command, files, help, port } = options;
  if (help || command === 'help') {
    process.stdout.write(HELP);
    return 0;
  }
  if (command === undefined) return serveBook(port);
  if (command === 'compile') {
    await print(await compile(options));
    return 0;
  }
  if (!Object.hasOwn(COMMANDS, command)) {
    const names = [...Object.keys(COMMANDS), 'compile'];
    throw new BadInput(`callret: no command is named ${command}; there is ${names.join(', ')}`);
  }
  if (files.length === 0) throw new BadInput(`callret: ${command} needs a file`);
  return COMMANDS[command](await load(files, options), files[0], options);
}

/** Runs the command and returns its status. */
export async function runCommandLine(args: string[]): Promise<number> {
  try {
    return await dispatch(parseOptions(args));
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    process.stderr.write(`${escapeControlCharacters(error.message)}\n`);
    return 2;
  }
}
