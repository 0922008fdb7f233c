import type { Architecture } from '../machine/architecture.ts';
import {
  FLAGS_BIT,
  WRITTEN_SINCE_TRANSFER,
  MASK_WORD_COUNT,
  WRITTEN_IN_FRAME,
  RED_ZONE,
  FRAME_ID,
  WATCHED,
  type Monitor,
  type TransferSite,
} from '../machine/monitor.ts';
import { CONTEXT_WORD, joinWords, PC_WORD, readRegister, type Register } from '../machine/registers.ts';
import {
  countUnsharedBytes,
  DOUBLES,
  FrameStack,
  getFrameId,
  STEP_DOUBLE,
  RETURN_ADDRESS,
  ENTRY,
  SP,
  SITE_DISTANCE,
  CONTEXT,
  EXCEPTION,
  CHECKSUM,
  CALLER_WRITTEN,
  CALLER_WATCHED,
  WORDS,
  type FrameSnapshot,
} from './frame-stack.ts';
import { RegisterObserver } from './register-observer.ts';
import type { RegisterRoles } from './register-roles.ts';
import { SavedChecksum } from './saved-checksum.ts';
import { CandidateList } from './candidates.ts';

export interface TrackerOptions {
  guard: Monitor['guard'];
  /** A compiler wrote all of the program. What only a person gets wrong is then not watched, since that is slower. */
  isCompiled: boolean;
  /** Whether a function starts at this address. A call to the next instruction is otherwise just a way to read pc. */
  startsFunction(address: number): boolean;
  /** A link register that points at data is the base of a jump table, and no return address. */
  holdsData(address: number): boolean;
  /** Where no guard page ends the stack: the end of the code that it would run into. Otherwise 0. */
  stackFloor: number;
}

interface TrackerSnapshot {
  frames: FrameSnapshot;
  marks: Int32Array;
}

/** How far down the shadow stack a stray return is looked for. */
const MAX_UNWIND_FRAMES = 64;
const MIN_OVERFLOW_DEPTH = 8;

// Offsets in `#masks`, of two words each.
const SCRATCH = 0;
/** Watched in the caller once a callee has written them. */
const CLOBBERABLE = 2;
/** Watched in the caller if they are watched in the callee as it returns. */
const RESULTS = 4;
/** Watched in the callee if they are watched in the caller at the call. */
const INHERITED = 6;

/**
 * Keeps the shadow call stack, and collects candidate violations of the calling convention.
 *
 * It runs on every call and return, so it only compares words: a return with its frame's address and sp, and a checksum
 * of the callee-saved registers with the one taken at the call. For scratch registers it keeps three bit masks, which
 * the machine updates and tests: those written since the last transfer, those written earlier in the frame, and those
 * watched because a callee wrote them. Anything odd becomes a candidate, and `FindingAnalyzer` later replays history to
 * diagnose or dismiss it. On the usual path only the low words of stack addresses are compared, since a whole address
 * is a double and would be boxed.
 */
export class CallTracker implements Monitor<TrackerSnapshot> {
  readonly registerMasks = new Int32Array(MASK_WORD_COUNT);
  readonly guard: Monitor['guard'];
  readonly frames = new FrameStack();
  readonly candidates = new CandidateList();
  readonly roles: RegisterRoles;
  /** The bytes that a call pushes. */
  readonly pushedByCall: number;
  /** The run pauses once a return leaves this many frames or fewer. */
  pauseAtDepth = -1;
  readonly #state: Int32Array;
  readonly #architecture: Architecture;
  readonly #options: TrackerOptions;
  readonly #checksum = new SavedChecksum();
  readonly #followed = new Set<Register>();
  readonly #observer = new RegisterObserver();
  readonly #masks: Int32Array;

  constructor(state: Int32Array, architecture: Architecture, roles: RegisterRoles, options: TrackerOptions) {
    this.#state = state;
    this.#architecture = architecture;
    this.#options = options;
    const results = options.isCompiled ? roles.resultMask : roles.primaryResultMask;
    const clobberable = roles.scratchMask.map((mask, half) => mask & ~results[half]);
    const inherited = options.isCompiled ? [0, 0] : roles.argumentMask;
    this.#masks = Int32Array.of(...roles.scratchMask, ...clobberable, ...roles.resultMask, ...inherited);
    this.roles = roles;
    this.guard = options.guard;
    this.pushedByCall = architecture.linkRegister ? 0 : architecture.wordBits / 8;
  }

  get sp(): number {
    return Number(readRegister(this.#state, this.#banked(this.#architecture.stackPointer)));
  }

  get depth(): number {
    return this.frames.depth;
  }

  /** Opens the outermost frame, once the machine is set up and before it has decoded anything. */
  begin(exitAddress: number): void {
    this.#checksum.begin();
    this.#followed.clear();
    const spWord = this.#banked(this.#architecture.stackPointer).word;
    this.#open({ address: exitAddress, next: exitAddress, popped: 0, spWord }, -1, 0);
  }

  getMaskBit(register: Register): number {
    return this.roles.getMarkBit(register);
  }

  willWrite(register: Register): void {
    if (this.#followed.has(register)) return;
    this.#followed.add(register);
    this.#checksum.follow(this.roles.preservedWords(register), this.#state);
  }

  called(site: TransferSite, step: number): boolean {
    const isUsual =
      this.#state[PC_WORD] !== (site.next | 0) &&
      this.#options.stackFloor === 0 &&
      this.#spAbove(this.frames.depth - 1, site) + this.pushedByCall <= 0;
    if (isUsual || this.#admitCall(site, step)) this.#open(site, step, 0);
    return false;
  }

  returned(site: TransferSite, step: number): boolean {
    const top = this.frames.depth - 1;
    const isUsual =
      top >= 0 &&
      this.#isBalanced(top, site) &&
      this.frames.words[top * WORDS + CHECKSUM] === this.#checksum.value(this.#state);
    return this.#close(isUsual ? top : this.#handleUnusualReturn(site, step));
  }

  /** A jump through a register may be a return (`br x30`), a call (`mov lr, pc; bx r3`) or a `longjmp`. */
  jumpedIndirectly(site: TransferSite, step: number): boolean {
    const top = this.frames.depth - 1;
    if (top < 0) return false;
    if (this.#returnsHere(top) && this.#spAbove(top, site) >= this.pushedByCall) return this.returned(site, step);
    const { linkRegister } = this.#architecture;
    const link = linkRegister && this.#banked(linkRegister);
    const linksBack = link && (this.#state[link.word] & -2) === (site.next | 0);
    if (
      linksBack &&
      site.next > 0 &&
      Number(readRegister(this.#state, link) & -2n) === site.next &&
      !this.#options.holdsData(site.next)
    )
      return this.called(site, step);
    const balanced = this.#spAbove(top, site) >= this.pushedByCall ? this.#findBalanced(site) : -1;
    if (balanced >= 0) return this.#close(balanced);
    // With a stack for each mode, a higher sp proves nothing.
    return this.#options.stackFloor === 0 && this.#dropReleased(site, 0);
  }

  unwound(depth: number): boolean {
    // A jump to a call that has ended, as between coroutines, ends only the call that made it.
    const index = depth > this.frames.depth ? this.frames.depth - 1 : depth;
    const paused = index > 0 && index < this.frames.depth && this.#close(index);
    this.registerMasks[WATCHED] = this.registerMasks[WATCHED + 1] = 0;
    return paused;
  }

  enteredException(name: string, site: TransferSite, step: number): void {
    const names = this.frames.exceptionNames;
    this.#open(site, step, names.includes(name) ? names.indexOf(name) : names.push(name) - 1);
  }

  leftException(): boolean {
    const { frames } = this;
    let index = frames.depth - 1;
    while (index >= 0 && frames.words[index * WORDS + EXCEPTION] === 0) index--;
    return this.#close(index);
  }

  hasNestedExceptions(count: number): boolean {
    const { depth, words } = this.frames;
    if (depth <= count) return false;
    for (let index = depth - 1; index >= depth - count; index--)
      if (words[index * WORDS + EXCEPTION] === 0) return false;
    return true;
  }

  readWatched(bit: number, step: number): void {
    this.registerMasks[WATCHED + (bit >> 5)] &= ~(1 << bit);
    // A library function is at one address, whoever called it.
    const address = this.frames.top?.step === step - 1 ? this.frames.top.site : this.#pc();
    const count = this.candidates.add('scratch-read', address, step, bit);
    if (count > 1 && bit !== FLAGS_BIT) this.#observer.observe(this.roles.tracked[bit], bit);
  }

  readByHostFunction(register: Register, step: number): void {
    const { frames, registerMasks } = this;
    const bit = this.getMaskBit(register);
    if (bit < 0 || bit === FLAGS_BIT) return;
    const half = bit >> 5;
    const passed = frames.top?.step === step - 1 ? frames.words[(frames.depth - 1) * WORDS + CALLER_WATCHED + half] : 0;
    if (((registerMasks[WATCHED + half] & ~registerMasks[WRITTEN_SINCE_TRANSFER + half]) | passed) & (1 << bit))
      this.readWatched(bit, step);
  }

  readUnnamedArgument(index: number, step: number): void {
    if (index < this.roles.convention.integerArguments.length)
      this.candidates.add('unnamed-argument', this.frames.top?.site ?? 0, step, index);
  }

  accessedBelowSp(step: number): void {
    this.candidates.add('below-sp', this.#pc(), step);
  }

  enteredLibrary(alignment: number, step: number): void {
    if ((this.sp + this.pushedByCall) % alignment === 0) return;
    this.candidates.add('misaligned-call', this.frames.top?.site ?? 0, step, alignment);
  }

  snapshot(): TrackerSnapshot {
    return { frames: this.frames.snapshot(), marks: this.registerMasks.slice() };
  }

  restore({ frames, marks }: TrackerSnapshot): void {
    this.frames.restore(frames);
    this.registerMasks.set(marks);
  }

  addedBytes(snapshot: TrackerSnapshot, earlier: TrackerSnapshot): number {
    return countUnsharedBytes(snapshot.frames, earlier.frames);
  }

  /** Whether an unusual call opens a frame, once any that it shows to have ended are closed. */
  #admitCall(site: TransferSite, step: number): boolean {
    if (this.#state[PC_WORD] === (site.next | 0) && !this.#options.startsFunction(site.next)) return false;
    if (this.#options.stackFloor > 0) this.#checkFloor(site, step);
    else this.#dropReleased(site, this.pushedByCall);
    return true;
  }

  /** Gives the frame that an unusual return ends. */
  #handleUnusualReturn(site: TransferSite, step: number): number {
    const top = this.frames.depth - 1;
    if (top < 0) return top;
    this.candidates.add(this.#isBalanced(top, site) ? 'saved-changed' : 'bad-return', site.address, step);
    const balanced = this.#findBalanced(site);
    if (balanced >= 0) return balanced;
    return this.#returnsHere(top) ? top : this.#findReturningHere();
  }

  #open(site: TransferSite, step: number, exception: number): void {
    const { frames, registerMasks } = this;
    const state = this.#state;
    const index = frames.push();
    const { words } = frames;
    const at = index * WORDS;
    const sp = site.spWord;
    words[at + RETURN_ADDRESS] = site.next;
    words[at + RETURN_ADDRESS + 1] = site.next * 2 ** -32;
    words[at + ENTRY] = state[PC_WORD];
    words[at + ENTRY + 1] = state[PC_WORD + 1];
    words[at + SP] = state[sp];
    words[at + SP + 1] = this.#architecture.wordBits > 32 ? state[sp + 1] : 0;
    frames.doubles[index * DOUBLES + STEP_DOUBLE] = step;
    words[at + SITE_DISTANCE] = site.next - site.address;
    words[at + CONTEXT] = state[CONTEXT_WORD];
    words[at + EXCEPTION] = exception;
    words[at + CHECKSUM] = this.#checksum.value(state);
    registerMasks[FRAME_ID] = getFrameId(step);
    for (let half = 0; half < 2; half++) {
      const fresh = registerMasks[WRITTEN_SINCE_TRANSFER + half];
      words[at + CALLER_WRITTEN + half] = registerMasks[WRITTEN_IN_FRAME + half] | fresh;
      const watched = registerMasks[WATCHED + half] & ~fresh;
      words[at + CALLER_WATCHED + half] = watched;
      registerMasks[WRITTEN_SINCE_TRANSFER + half] = registerMasks[WRITTEN_IN_FRAME + half] = 0;
      registerMasks[WATCHED + half] = exception === 0 ? watched & this.#masks[INHERITED + half] : 0;
    }
    registerMasks[RED_ZONE] = this.guard.redZone;
    if (this.#observer.isActive) this.#observer.save(index, step, state);
  }

  /** Ends the frame at `index` and all above it; a negative index ends none. */
  #close(index: number): boolean {
    if (index < 0) return false;
    const { frames, registerMasks } = this;
    const { words } = frames;
    const masks = this.#masks;
    const at = index * WORDS;
    const isCall = words[at + EXCEPTION] === 0;
    for (let half = 0; half < 2; half++) {
      const fresh = registerMasks[WRITTEN_SINCE_TRANSFER + half];
      const written = isCall ? (fresh | registerMasks[WRITTEN_IN_FRAME + half]) & masks[SCRATCH + half] : 0;
      const changed = this.#observer.isActive ? written & ~this.#findUnchanged(index, half) : written;
      const results = masks[RESULTS + half] & written;
      registerMasks[WRITTEN_SINCE_TRANSFER + half] = 0;
      registerMasks[WRITTEN_IN_FRAME + half] = words[at + CALLER_WRITTEN + half] | written;
      registerMasks[WATCHED + half] =
        (words[at + CALLER_WATCHED + half] & ~results) |
        (changed & masks[CLOBBERABLE + half]) |
        (registerMasks[WATCHED + half] & ~fresh & results);
    }
    registerMasks[RED_ZONE] = 0;
    frames.depth = index;
    if (index > 0) registerMasks[FRAME_ID] = getFrameId(frames.doubles[(index - 1) * DOUBLES + STEP_DOUBLE]);
    return index <= this.pauseAtDepth;
  }

  #findUnchanged(index: number, half: number): number {
    return this.#observer.findUnchanged(index, this.frames.doubles[index * DOUBLES + STEP_DOUBLE], this.#state, half);
  }

  /** Ends the frames that sp has risen above, as after a `longjmp` or a trampoline that pops its return address. */
  #dropReleased(site: TransferSite, justPushed: number): boolean {
    const { frames } = this;
    let index = frames.depth;
    while (index > 1 && this.#spAbove(index - 1, site) + justPushed > 0) index--;
    return index < frames.depth && this.unwound(index);
  }

  /** Records a candidate overflow if one more frame like the last would reach the code. */
  #checkFloor(site: TransferSite, step: number): void {
    const { depth } = this.frames;
    const capacity = this.sp - this.#options.stackFloor;
    if (depth > MIN_OVERFLOW_DEPTH && capacity >= 0 && capacity + this.#spAbove(depth - 1, site) < 0) {
      this.candidates.add('stack-meets-code', site.address, step);
    }
  }

  /** The innermost frame whose own return would leave pc and sp as they are now, or -1. It may be any distance out. */
  #findBalanced(site: TransferSite): number {
    // Bisects for the innermost frame that sp has not risen above.
    let [low, high] = [0, this.frames.depth - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#spAbove(middle, site) > this.pushedByCall + site.popped) high = middle - 1;
      else low = middle;
    }
    // Calls through a link register need no stack, so several frames may share that sp.
    for (let index = low; index >= Math.max(0, low - MAX_UNWIND_FRAMES); index--) {
      if (this.#spAbove(index, site) < this.pushedByCall) break;
      if (this.#isBalanced(index, site)) return index;
    }
    return -1;
  }

  #findReturningHere(): number {
    const { depth } = this.frames;
    for (let index = depth - 2; index >= Math.max(0, depth - MAX_UNWIND_FRAMES); index--) {
      if (this.#returnsHere(index)) return index;
    }
    return -1;
  }

  #isBalanced(index: number, site: TransferSite): boolean {
    return this.#returnsHere(index) && this.#spAbove(index, site) === this.pushedByCall + site.popped;
  }

  #returnsHere(index: number): boolean {
    const { words } = this.frames;
    const at = index * WORDS + RETURN_ADDRESS;
    return words[at] === this.#state[PC_WORD] && words[at + 1] === this.#state[PC_WORD + 1];
  }

  /** How far sp now is above where a frame began. */
  #spAbove(index: number, { spWord }: TransferSite): number {
    return (this.#state[spWord] - this.frames.words[index * WORDS + SP]) | 0;
  }

  #banked(name: string): Register {
    const register = this.#architecture.registers.get(name);
    return this.#architecture.bank?.(register, this.#state[CONTEXT_WORD]) ?? register;
  }

  #pc(): number {
    return joinWords(this.#state[PC_WORD], this.#state[PC_WORD + 1]);
  }
}
