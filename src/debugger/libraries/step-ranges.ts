import { isLibraryCode, type Session } from '../../core/index.ts';

/** The step counts between which a run is inside its guest libraries. */
export interface LibraryStepRange {
  from: number;
  to: number;
}

/** How many steps are looked at together. */
const CHUNK_STEPS = 1024;
/** A function of the C library has no line, and belongs with its caller, which is at most this many steps back. */
const LOOK_BACK_STEPS = 16;
/** One Step crosses no more than this, so that a library which never returns does not hold the page. */
export const MAX_STEP_OVER_STEPS = 30_000;

/** Says which steps of a run lie in a library. It looks only where it is asked, so the run need not end. */
export class LibraryStepRanges {
  readonly #session: Session;
  readonly #chunks = new Map<number, boolean[]>();

  constructor(session: Session) {
    this.#session = session;
  }

  includes(step: number): boolean {
    if (step < 0) return false;
    const first = step - (step % CHUNK_STEPS);
    const chunk = this.#chunks.get(first) ?? this.#session.withRestoredState(() => this.#scan(first));
    this.#chunks.set(first, chunk);
    return chunk[step - first] ?? false;
  }

  /** The first step from this one on that is outside, or else the furthest that one Step may go. */
  findEnd(step: number): number {
    let to = step;
    while (to < step + MAX_STEP_OVER_STEPS && this.includes(to)) to++;
    return to;
  }

  /** The range that holds the step before `to`, if one Step could have come from outside it to there. */
  findRangeEndingAt(to: number): LibraryStepRange | undefined {
    let from = to;
    while (from >= to - MAX_STEP_OVER_STEPS && this.includes(from - 1)) from--;
    return from < to && from >= to - MAX_STEP_OVER_STEPS ? { from, to } : undefined;
  }

  #scan(first: number): boolean[] {
    const session = this.#session;
    const chunk: boolean[] = [];
    session.seek(first - LOOK_BACK_STEPS);
    for (let isInside = false; !session.stop && session.steps < first + CHUNK_STEPS; session.step()) {
      const entry = session.symbolIndex.findEntry(session.machine.pc);
      if (entry) isInside = isLibraryCode(session.program, entry);
      if (session.steps >= first) chunk.push(isInside);
    }
    return chunk;
  }
}
