import { exec, spawnSync } from 'node:child_process';

/** Runs a fixed command line, and ends this process if it fails. */
export function run(commandLine: string): void {
  console.log(`\n$ ${commandLine}`);
  const { status } = spawnSync(commandLine, { stdio: 'inherit', shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs several lists of command lines side by side, each in order. A command's output is printed when it ends. */
export async function runConcurrently(...sequences: string[][]): Promise<void> {
  const runSequence = async (commandLines: string[]): Promise<boolean> => {
    for (const commandLine of commandLines) {
      const { promise, resolve } = Promise.withResolvers<boolean>();
      exec(commandLine, { maxBuffer: Infinity }, (error, stdout, stderr) => {
        process.stdout.write(`\n$ ${commandLine}\n${stdout}${stderr}`, () => resolve(!error));
      });
      if (!(await promise)) return false;
    }
    return true;
  };
  const results = await Promise.all(sequences.map(runSequence));
  if (results.includes(false)) process.exit(1);
}
