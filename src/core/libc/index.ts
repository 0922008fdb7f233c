import { getConvention } from '../abi/symbol-convention.ts';
import { assignArgumentLocations } from '../abi/assign-locations.ts';
import { readArguments } from '../abi/transfer.ts';
import type { Signature } from '../abi/types.ts';
import type { Import, Program } from '../program/program.ts';
import { raise } from '../machine/trap.ts';
import { Call } from './call.ts';
import { getContinuationAddress, resumeContinuation } from './callback.ts';
import { loadCatalogue } from './catalogue.ts';
import type { Result } from './definition.ts';
import { createEnvironment, type Environment } from './environment.ts';
import { flushAllFiles, peekBufferedBytes } from './file.ts';
import { MAIN, START, startMain } from './functions/lifetime.ts';
import type { HostLibc, LibraryAreas, LibraryFunction } from './library.ts';
import { checkStackAlignment } from './stack-alignment.ts';
import { getCanary } from './state.ts';

/** For a library that is only asked about, and never run. */
const NOWHERE: LibraryAreas = { code: 0, state: 0, streams: 0, heap: 0, heapSize: 0 };

/** Compiler Explorer shows these demangled. Their other parameters make no difference here. */
function mangleOperator(name: string): string {
  const operator = /^operator (new|delete)(?:\[\])?\((?:unsigned [a-z ]+|void\*.*)\)$/.exec(name)?.[1];
  return operator === 'new' ? '_Znwm' : operator ? '_ZdlPv' : name;
}

function listImportNames({ imports }: Program): string[] {
  return imports.map(({ name }) => mangleOperator(name));
}

function bind(
  environment: Environment,
  name: string,
  signature: Signature,
  step: (call: Call) => Result,
): Omit<LibraryFunction, 'isEntry'> {
  const convention = getConvention(name, environment.target);
  const layout = assignArgumentLocations(environment.target, signature, convention);
  const callee = {
    signature,
    convention,
    layout,
    sparesFloats: name.startsWith('__aeabi_'),
    scratchByContext: new Map(),
  };
  const piece = layout.result?.pieces.at(0);
  return {
    name,
    convention,
    result: piece && 'register' in piece ? piece : undefined,
    run(processor) {
      const call = new Call(processor, environment, callee);
      const result = step(call);
      if (!call.hasLeft) call.return(result);
    },
  };
}

/** The imports that are library functions. */
export async function loadImportSignatures(program: Program): Promise<(Import & { signature: Signature })[]> {
  const { definitions } = await loadCatalogue(createEnvironment(program, NOWHERE), listImportNames(program));
  return program.imports.flatMap((entry) => {
    const signature = definitions.get(entry.name)?.signature;
    return signature ? { ...entry, signature } : [];
  });
}

/** Whether it matters to a function which registers carry floats. */
function takesFloats({ result, parameters }: Signature): boolean {
  return [result, ...parameters].some((type) => type?.kind === 'float');
}

export async function createHostLibc(program: Program, areas: LibraryAreas): Promise<HostLibc> {
  const environment = createEnvironment(program, areas);
  const { target, runtime, model } = environment;
  const { definitions, variables: values, continuations } = await loadCatalogue(environment, listImportNames(program));
  const functions: HostLibc['functions'] = new Map();
  const variables: HostLibc['variables'] = new Map();

  for (const { name, address } of program.imports) {
    const value = values.get(name);
    if (value) variables.set(address, value);
    const definition = definitions.get(mangleOperator(name));
    // The two Windows toolchains disagree on what a long double is, and a name does not show which one is calling.
    if (!definition || (target.system === 'windows' && definition.usesLongDouble)) continue;
    const isUnplaced = program.floatsUnplaced && takesFloats(definition.signature) && !name.startsWith('__aeabi_');
    const step = (call: Call): Result => {
      if (isUnplaced) raise({ kind: 'floats-unplaced' });
      const values = readArguments(call.processor, target, call.callee.layout);
      checkStackAlignment(call, name, values);
      return definition.body(call, ...values);
    };
    functions.set(address, { ...bind(environment, name, definition.signature, step), isEntry: true });
  }
  for (const continuation of continuations) {
    const { name, result } = continuation;
    const bound = bind(environment, name, { result, parameters: [] }, (call) => resumeContinuation(call, continuation));
    functions.set(getContinuationAddress(environment, continuation), { ...bound, isEntry: false });
  }

  return {
    functions,
    variables,
    canary: getCanary(model.pointer),
    startAt(main) {
      if (!program.lifetime && !program.imports.some(({ name }) => name.endsWith('atexit'))) return main;
      const bound = bind(environment, START.name, MAIN, (call) => {
        const [count, list] = readArguments(call.processor, target, call.callee.layout);
        return startMain(call, main, count, list);
      });
      const address = getContinuationAddress(environment, START);
      functions.set(address, { ...bound, isEntry: false });
      return BigInt(address);
    },
    flushStreams: (processor) => flushAllFiles(processor, environment),
    peekUnflushedOutput: (memory) => peekBufferedBytes(memory, environment),
    initialize(processor) {
      if (runtime.canaryOffset === undefined) return;
      // These threads start with a pointer to themselves, and keep the canary just after it.
      processor.store(BigInt(areas.state), model.pointer, BigInt(areas.state));
      processor.store(BigInt(areas.state + runtime.canaryOffset), model.pointer, getCanary(model.pointer));
    },
  };
}
