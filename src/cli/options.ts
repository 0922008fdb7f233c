import { parseArgs } from 'node:util';
import {
  DEFAULT_MAX_STEPS,
  INSTRUCTION_SETS,
  isTargetName,
  parseInteger,
  TARGETS,
  type CodeOptions,
  type InstructionSetName,
  type TargetName,
} from '../core/index.ts';
import { BadInput } from './bad-input.ts';

export const HELP = `Call and Return: how function calls really work.

Usage:
  callret [--port N]              serve the book on this machine
  callret run FILE... [options]   run C, assembly, compiler output or a pasted disassembly
  callret trace FILE... [options] print each step: address, instruction, what changed
  callret asm FILE... [options]   print each instruction: address, bytes, text
  callret compile FILE.c [options] print the assembly that the book's C compiler makes

A FILE whose name ends in .c is C. Several files are translated one by one, and linked.
A FILE may be - for standard input.

Options:
  --target T         ${Object.keys(TARGETS).slice(0, 4).join(', ')},
                     ${Object.keys(TARGETS).slice(4).join(', ')}
                     (default: inferred from the text; x86-64-linux for C)
  --instruction-set arm|thumb
                     what ARMv7 code starts in (default: inferred from the text)
  --entry LABEL      where to start (default: _start, else main, else the first instruction)
  --set REG=VALUE    a register's starting value; may be repeated
  --library NAME     link one of the book's libraries: objc, blocks, forwarding or ffi; may be repeated
  --max-steps N      stop after N steps (default: ${DEFAULT_MAX_STEPS})
  --stack-protector  compile C with canaries, as -fstack-protector-strong does
  --no-red-zone      compile C that keeps nothing below the stack pointer
  --no-pie           compile C with absolute addresses
  --json             print the result of run or compile as one JSON object
  -h, --help         print this text

Status: 2 for bad input; 1 if the program stopped without exiting (0 with --json); otherwise 0.
`;

export interface Options {
  command: string | undefined;
  files: string[];
  target: TargetName | undefined;
  instructionSet: InstructionSetName | undefined;
  entry: string | undefined;
  registers: Record<string, bigint>;
  libraries: string[];
  codeOptions: CodeOptions;
  maxSteps: number;
  port: number | undefined;
  json: boolean;
  help: boolean;
}

function throwUsageError(message: string): never {
  throw new BadInput(`callret: ${message}\nRun callret --help for the usage.`);
}

function count(option: string, text: string | undefined, largest: number): number | undefined {
  if (text === undefined) return undefined;
  const value = /^\d+(e\d+)?$/.test(text) ? Number(text) : NaN;
  return value <= largest
    ? value
    : throwUsageError(`--${option} takes a whole number from 0 to ${largest}, not ${text}`);
}

function parseAssignment(text: string): [string, bigint] {
  const [, name, digits] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  const value = name === undefined ? undefined : parseInteger(digits);
  return value === undefined
    ? throwUsageError(`--set takes REG=VALUE, such as x0=42 or rdi=-0x10, not ${text}`)
    : [name.trim(), value];
}

function parseInstructionSet(text: string | undefined): InstructionSetName | undefined {
  if (text === undefined) return undefined;
  return (
    INSTRUCTION_SETS.find((name) => name === text) ??
    throwUsageError(`--instruction-set takes arm or thumb, not ${text}`)
  );
}

export function parseOptions(args: string[]): Options {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean', default: false }] as const;
  const options = {
    target: text,
    'instruction-set': text,
    entry: text,
    'max-steps': text,
    port: text,
    json: flag,
    'stack-protector': flag,
    'no-red-zone': flag,
    'no-pie': flag,
    set: { ...text, multiple: true },
    library: { ...text, multiple: true },
    help: { ...flag, short: 'h' },
  } as const;
  let parsed;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throwUsageError((error as Error).message.split('. ')[0]);
  }
  const { target, entry, json, help, set = [], library = [], port, 'max-steps': maxSteps } = parsed.values;
  const [command, ...files] = parsed.positionals;
  if (target !== undefined && !isTargetName(target))
    throwUsageError(`no target is named ${target}; there is ${Object.keys(TARGETS).join(', ')}`);
  return {
    command,
    files,
    target,
    instructionSet: parseInstructionSet(parsed.values['instruction-set']),
    entry,
    json,
    help,
    registers: Object.fromEntries(set.map(parseAssignment)),
    libraries: [...new Set(library)],
    codeOptions: {
      hasStackProtector: parsed.values['stack-protector'],
      hasRedZone: !parsed.values['no-red-zone'],
      isPositionIndependent: !parsed.values['no-pie'],
    },
    maxSteps: count('max-steps', maxSteps, Number.MAX_SAFE_INTEGER) ?? DEFAULT_MAX_STEPS,
    port: count('port', port, 65535),
  };
}
