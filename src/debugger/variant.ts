// What the build hands to a stepper. All of it is plain data.
import type { CallSpan, DebugInfo, LaunchOptions, Program, Segment, SourceFile } from '../core/index.ts';
import type { PackedObjectFile } from './libraries/objects.ts';
import type { Language } from '../strings/index.ts';
import type { SourceText } from './source-text.ts';
import type { FindingView, NumberFormat, StepperViewModel } from './view-model.ts';

/** A program as JSON can hold it. */
export type PackedProgram = Omit<Program, 'segments'> & { segments: (Omit<Segment, 'bytes'> & { bytes: string })[] };

/** Register values are text, because JSON has no BigInt. */
export type SerializedLaunchOptions = Pick<
  LaunchOptions,
  'entry' | 'stackSize' | 'integerOnly' | 'conventions' | 'memory' | 'interrupts'
> & {
  registers?: Record<string, string>;
};

export interface CFlags {
  hasStackProtector: boolean;
  hasRedZone: boolean;
  isPositionIndependent: boolean;
}

/** As `callret compile` has them. */
export const DEFAULT_C_FLAGS: CFlags = { hasStackProtector: false, hasRedZone: true, isPositionIndependent: true };

/** How the book's compiler builds a reader's C. */
export interface CBuild {
  flags: CFlags;
  /** Whether the target has a red zone to switch off. */
  offersRedZone?: boolean;
  /** The listing's C, for a figure that does not show it. */
  source?: SourceText;
  /** Compiled separately, and linked with it. */
  companion?: SourceFile;
  headers?: SourceFile[];
}

/** The machine code, and the text and debug info that describe it. */
export interface ListingProgram {
  image: PackedProgram;
  /** Present while a listing with libraries has yet to be linked, and its `image` is empty. */
  object?: PackedObjectFile;
  assembly: SourceText;
  source?: SourceText;
  /** The compiler and flags that made it. */
  provenance?: string;
  /** The program's dialect, then the one in `alternateTokens`. */
  dialects?: [string, string];
  debug?: DebugInfo;
  /** Present if the reader can edit the C. */
  cBuild?: CBuild;
  /** The names of the guest libraries that it links. */
  libraries?: string[];
}

/** How the program starts, and how its figure opens. */
export interface ListingLaunchOptions extends SerializedLaunchOptions {
  /** The step count at which the listing opens. */
  startStep: number;
  /** The locator of that step, so that an edit can open there too. */
  startLocator?: string;
  /** Whether Step goes into guest libraries, until the reader chooses. */
  entersLibraries?: boolean;
  /** How numbers are written, until the reader chooses. */
  format?: NumberFormat;
  /** The name of the extra pane. */
  panel?: string;
}

/** Which rows the register and stack panes have. */
export interface PaneRows {
  registers: string[];
  flags: string[];
  /** The listing's other name for a register, such as `fp` for `r11`. */
  aliases: Record<string, string | undefined>;
  /** The bytes in one row of the stack picture. */
  unit: number;
}

/** The largest size that each pane reaches during a run. It is reserved from the start, so that nothing moves. */
export interface PaneSizes {
  stackRows: number;
  longestSentence: string;
  /** All that the run will find. */
  findings: FindingView[];
  outputLines: number;
  /** What the extra pane measured. */
  panel?: unknown;
}

export interface PaneDimensions extends PaneRows, PaneSizes {
  /** Counted from the listing's start; undefined if the run is too long to know. */
  steps: number | undefined;
  spans: CallSpan[];
}

/** One program of a listing: its only one, or the C compiled one way, or the reader's edit. */
export interface Variant {
  label: string;
  /** The label in the page's language. */
  caption?: string;
  program: ListingProgram;
  launchOptions: ListingLaunchOptions;
  dimensions: PaneDimensions;
  firstView: StepperViewModel;
}

export interface Listing {
  id: string;
  /** Its page, which with `id` keys the reader's edits. */
  slug: string;
  language: Language;
  title?: string;
  variants: Variant[];
  showBytes: boolean;
}
