import type { StepRecord } from '../machine/record.ts';
import type { Session } from '../session/session.ts';

export interface CallSpan {
  name: string;
  /** 0 for the outermost bar. */
  depth: number;
  from: number;
  to: number;
}

const MAX_SPANS = 240;
const MAX_SPAN_DEPTH = 5;

/** Follows a session's steps, and notes when each call begins and ends. These are the bars of the timeline. */
export class CallSpans {
  readonly #session: Session;
  readonly #spans: CallSpan[];
  /** The call depth of the outermost bar. */
  readonly #base: number;
  #depth: number;

  constructor(session: Session) {
    const { depth, steps, tracker, machine } = session;
    this.#session = session;
    this.#depth = depth;
    // A listing that opens inside a call shows the caller's bar too.
    this.#base = Math.max(1, depth - 1);
    const open = depth > this.#base ? [tracker.frames.at(this.#base).site, machine.pc] : [machine.pc];
    this.#spans = open.map((address, level) => ({
      name: session.getFunctionName(address),
      depth: level,
      from: steps,
      to: Infinity,
    }));
  }

  /** Takes in the step that was just made. */
  note({ exception }: StepRecord): void {
    const { depth, steps, tracker } = this.#session;
    const level = depth - this.#base;
    if (depth > this.#depth && level >= 0 && level < MAX_SPAN_DEPTH && this.#spans.length < MAX_SPANS) {
      const name = exception ?? this.#session.getFunctionName(tracker.frames.top?.entry ?? 0);
      this.#spans.push({ name, depth: level, from: steps, to: Infinity });
    }
    if (depth < this.#depth) {
      for (const span of this.#spans) if (span.depth > level) span.to = Math.min(span.to, steps);
    }
    this.#depth = depth;
  }

  /** Runs on at full speed, no further than step `end`, to see when the calls still open return. */
  finish(end: number): CallSpan[] {
    const session = this.#session;
    const traced = session.steps;
    for (const span of this.#spans.filter(({ to }) => to === Infinity).reverse()) {
      const depth = this.#base + span.depth;
      if (session.depth >= depth) session.run(end - session.steps, depth - 1);
      span.to = Math.max(traced, session.steps);
    }
    return this.#spans;
  }
}
