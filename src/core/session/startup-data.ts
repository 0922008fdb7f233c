// What the system leaves at the top of a new process's stack, laid out as in the System V ABI's "Process
// Initialization": argc, the null-terminated vectors argv and envp, a system-specific vector, and then their strings.
import type { Target } from '../abi/targets.ts';
import { getDataModel } from '../abi/types.ts';
import { PAGE_SIZE } from '../machine/memory.ts';
import type { Processor } from '../machine/processor.ts';

const PROGRAM_NAME = 'program';
const ARGUMENTS = [PROGRAM_NAME];
export const ARGC = ARGUMENTS.length;

const UNIX_ENVIRONMENT = ['PATH=/usr/local/bin:/usr/bin:/bin', 'LANG=C', 'TERM=xterm', 'USER=reader'];
const ENVIRONMENTS: Record<Target['system'], string[]> = {
  linux: ['HOME=/home/reader', ...UNIX_ENVIRONMENT],
  apple: ['HOME=/Users/reader', ...UNIX_ENVIRONMENT],
  windows: ['Path=C:\\Windows\\System32', 'SystemRoot=C:\\Windows', 'USERNAME=reader', 'USERPROFILE=C:\\Users\\reader'],
  bare: [],
};

const AT = {
  NULL: 0,
  PAGESZ: 6,
  ENTRY: 9,
  UID: 11,
  EUID: 12,
  GID: 13,
  EGID: 14,
  CLKTCK: 17,
  SECURE: 23,
  RANDOM: 25,
  EXECFN: 31,
};
const USER_ID = 1000;
const CLOCK_TICKS_PER_SECOND = 100;
/** The 16 bytes of `AT_RANDOM`, fixed so that every run is the same. */
const RANDOM_BYTES = 'not random bytes';
const STARTUP_DATA_SIZE = 1024;

/** The addresses of the parts of the startup data. */
export interface StartupLayout {
  argc: number;
  argv: number;
  envp: number;
  /** Linux's auxiliary vector, or Apple's `apple` strings. */
  systemVector: number;
}

export function planStartupData(target: Target, stackTop: number): StartupLayout {
  const wordSize = getDataModel(target).pointer;
  const argc = stackTop - STARTUP_DATA_SIZE;
  const argv = argc + wordSize;
  const envp = argv + (ARGC + 1) * wordSize;
  return { argc, argv, envp, systemVector: envp + (ENVIRONMENTS[target.system].length + 1) * wordSize };
}

/** A string stands for a pointer to it. */
function listSystemVector({ system }: Target, entryPointer: number): (number | string)[] {
  if (system === 'apple') return [`executable_path=${PROGRAM_NAME}`, 0];
  if (system !== 'linux') return [];
  return [
    [AT.PAGESZ, PAGE_SIZE],
    [AT.CLKTCK, CLOCK_TICKS_PER_SECOND],
    [AT.ENTRY, entryPointer],
    ...[AT.UID, AT.EUID, AT.GID, AT.EGID].map((type) => [type, USER_ID]),
    [AT.SECURE, 0],
    [AT.RANDOM, RANDOM_BYTES],
    [AT.EXECFN, PROGRAM_NAME],
    [AT.NULL, 0],
  ].flat();
}

export function writeStartupData(processor: Processor, target: Target, stackTop: number, entryPointer: number): void {
  const wordSize = getDataModel(target).pointer;
  const { argc } = planStartupData(target, stackTop);
  const words = [ARGC, ...ARGUMENTS, 0, ...ENVIRONMENTS[target.system], 0, ...listSystemVector(target, entryPointer)];
  const strings = new TextEncoder().encode(words.map((word) => (typeof word === 'string' ? `${word}\0` : '')).join(''));
  let stringAddress = stackTop - wordSize - strings.length;
  processor.storeBytes(BigInt(stringAddress), strings);
  words.forEach((word, index) => {
    const isString = typeof word === 'string';
    processor.store(BigInt(argc + index * wordSize), wordSize, BigInt(isString ? stringAddress : word));
    if (isString) stringAddress += word.length + 1;
  });
}
