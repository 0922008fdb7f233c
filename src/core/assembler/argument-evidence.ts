// Without its directives, Windows code differs from Linux code only in the registers that carry its arguments.
import { getConvention } from '../abi/symbol-convention.ts';
import { CONVENTIONS } from '../abi/conventions.ts';
import { assignArgumentLocations } from '../abi/assign-locations.ts';
import { TARGETS, type TargetName } from '../abi/targets.ts';
import type { Signature } from '../abi/types.ts';
import { loadArchitecture } from '../isa/load.ts';
import type { Program } from '../program/program.ts';
import { Flow, listStateWords } from './flow.ts';

/** The register of the first argument that is not a float. Undefined if there is none. */
function findFirstIntegerRegister(name: string, signature: Signature, targetName: TargetName): string | undefined {
  const target = TARGETS[targetName];
  const { integerArguments } = CONVENTIONS[target.convention];
  return assignArgumentLocations(target, signature, getConvention(name, target))
    .parameters.flatMap((parameter) => parameter?.pieces ?? [])
    .flatMap((piece) => ('register' in piece ? piece.register : []))
    .find((register) => integerArguments.includes(register));
}

/**
 * The address of an instruction that shows `program` to follow the convention of `candidate`: it fills that convention's
 * register for a library call, or reads `main`'s argument from it. Undefined if any call shows the program's own convention.
 */
export async function findCandidateEvidence(program: Program, candidate: TargetName): Promise<number | undefined> {
  const main = program.symbols.find(({ name }) => name === 'main');
  if (!main && program.imports.length === 0) return undefined;
  const architecture = await loadArchitecture(TARGETS[program.target].architecture);
  const flow = new Flow(program, architecture);
  const getWord = (register: string): number => listStateWords(architecture.registers.get(register))[0];
  const functions =
    program.imports.length > 0 ? await (await import('../libc/index.ts')).loadImportSignatures(program) : [];

  /** By the address of a call: an instruction that fills its first argument register under `target`. */
  function findArgumentWrites(target: TargetName): Map<number, { address: number; isRead: boolean }> {
    const wordsByCallee = new Map<number | undefined, number>();
    for (const { name, signature, address } of functions) {
      const register = findFirstIntegerRegister(name, signature, target);
      if (register) wordsByCallee.set(address, getWord(register));
    }
    const argumentWords = new Set(wordsByCallee.values());
    const writesByCall = new Map<number, { address: number; isRead: boolean }>();
    for (const { address, ir, writes } of flow.steps.values()) {
      for (const word of writes.filter((written) => argumentWords.has(written))) {
        const { calls, isRead } = flow.follow(word, ir.next, true);
        for (const call of calls) {
          if (wordsByCallee.get(call.target) === word && writesByCall.get(call.address)?.isRead !== false)
            writesByCall.set(call.address, { address, isRead });
        }
      }
    }
    return writesByCall;
  }

  const [own, other] = [findArgumentWrites(program.target), findArgumentWrites(candidate)];
  if (own.entries().some(([call, { isRead }]) => !isRead && !other.has(call))) return undefined;
  const write = other.entries().find(([call, { isRead }]) => !isRead && own.get(call)?.isRead !== false)?.[1];
  if (write || !main) return write?.address;
  const [readsOwn, readsOther] = [program.target, candidate].map((target) => {
    const word = getWord(CONVENTIONS[TARGETS[target].convention].integerArguments[0]);
    return flow.follow(word, main.address, false).isRead;
  });
  return readsOther && !readsOwn ? main.address : undefined;
}
