import { RUNTIMES, type Runtime } from '../abi/runtimes.ts';
import type { Target } from '../abi/targets.ts';
import { getDataModel, type DataModel } from '../abi/types.ts';
import { getTarget, type Program } from '../program/program.ts';
import type { Mode } from '../machine/float/mode.ts';
import type { LibraryAreas } from './library.ts';
import { locateState, type State } from './state.ts';

/** What stays the same for every call that one program makes. */
export interface Environment {
  target: Target;
  runtime: Runtime;
  model: DataModel;
  longDoubleBits: number;
  /** Whether MinGW compiled the program, as its call to `__main` shows. Its headers make `printf` its own. */
  isMingw: boolean;
  mode: Mode;
  areas: LibraryAreas;
  state: State;
  /** The value of `environ`. */
  envp: bigint;
  lifetime: Program['lifetime'];
}

export function createEnvironment(program: Program, areas: LibraryAreas): Environment {
  const target = getTarget(program);
  const isMingw = program.imports.some(({ name }) => name === '__main');
  const runtime = RUNTIMES[target.architecture];
  const model = getDataModel(target);
  const longDoubleBits = model.longDouble > 8 ? runtime.extendedBits : 64;
  const mode: Mode = { rounding: 'nearest-even', defaultNaN: runtime.defaultNaN, propagate: 'first' };
  const state = locateState(areas);
  return {
    target,
    runtime,
    model,
    longDoubleBits,
    isMingw,
    mode,
    areas,
    state,
    envp: BigInt(areas.envp ?? state.emptyEnvironment),
    lifetime: program.lifetime,
  };
}
