import {
  getEntryBytes,
  DEFAULT_MAX_STEPS,
  describeStop,
  drawStack,
  explainStep,
  findUnhandledException,
  lookUp,
  type Session,
  type StackPicture,
  type StepRecord,
  type Variable,
} from '../../core/index.ts';
import type { ViewOptions } from '../commands.ts';
import type { Messages } from '../messages.ts';
import type { PanelPresenter } from '../panel.ts';
import type { CodeLine } from '../source-text.ts';
import type { ListingProgram, PaneRows } from '../variant.ts';
import type { FindingView, RegisterRow, StackBox, StepperViewModel } from '../view-model.ts';
import { listChangedData } from './changed-data.ts';
import { ValueFormatter, type AddressDescriber } from './numbers.ts';
import { buildProgramCounterRow, buildRegisterRow, buildStateRows } from './registers.ts';
import { countRows, StackPresenter } from './stack.ts';

/** All that decides how a step looks, besides the machine. */
export interface RenderOptions extends ViewOptions {
  messages: Messages;
  startStep: number;
  program: Pick<ListingProgram, 'assembly' | 'debug'>;
  rows: PaneRows;
  panel?: PanelPresenter;
  describeAddress?: AddressDescriber;
  /** The step that led here. It is replayed if absent. */
  record?: StepRecord;
  /** Replaces the description of `record`. */
  sentence?: string;
}

type TextPanes = Pick<StepperViewModel, 'step' | 'stop' | 'sentence' | 'findings' | 'output' | 'unflushed' | 'panel'>;

export type ResizablePanes = TextPanes & { stackRows: number };

const MAX_OUTPUT_BYTES = 20_000;
const MAX_OUTPUT_CHUNKS = 1000;
const MAX_CALLER_LINES = 8;

function listFindings(session: Session, messages: Messages): FindingView[] {
  return session.findings().map((finding) => {
    const { kind, line, causeLine } = finding;
    return { kind, line, causeLine, title: messages.findings.title[kind], text: messages.findings.explain(finding) };
  });
}

/** The listing's own spelling of what ran: `pushq` rather than `push`, with any prefix. */
function getListedMnemonic(
  { instruction }: StepRecord,
  line: CodeLine | undefined,
  usesAlternateDialect = false,
): string | undefined {
  // Bytes that are run from the middle, in the wrong state or after a patch are not what their line says.
  if (!instruction || line?.definitionName !== instruction.decoded.name) return undefined;
  const [first, second] = ((usesAlternateDialect && line.alternateTokens) || line.tokens).filter(
    ([kind]) => kind === 'm',
  );
  const hasPrefix = second && instruction.decoded.text().split(/\s+/)[1]?.startsWith(second[1].slice(0, 3));
  return hasPrefix ? `${first[1]} ${second[1]}` : first?.[1];
}

function predictBranch(session: Session): StepperViewModel['branch'] {
  const instruction = session.stop ? undefined : session.peekInstruction();
  const transfer = instruction?.ir.transfer && session.withRestoredState(() => session.step()?.transfer);
  const line = transfer && session.symbolIndex.findLine(Number(transfer.target));
  return transfer && line !== undefined ? { line, taken: transfer.taken } : undefined;
}

function getUnlistedInstruction(session: Session): string | undefined {
  const { symbolIndex, machine, program, stop } = session;
  const entry = stop || program.pasted ? undefined : symbolIndex.findEntry(machine.pc);
  if (!entry) return undefined;
  const isAsListed =
    entry.kind === 'instruction' &&
    machine.memory.peek(entry.address, entry.size).join() === getEntryBytes(program, entry).join();
  return isAsListed ? undefined : session.peekInstruction()?.decoded.text(program.dialect);
}

function decodeTail(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes.subarray(-MAX_OUTPUT_BYTES));
}

function readOutput({ machine: { output } }: Session): string {
  const texts = output.listChunks(MAX_OUTPUT_CHUNKS).map(({ bytes }) => decodeTail(bytes));
  return texts.join('').slice(-MAX_OUTPUT_BYTES);
}

function readUnflushed(session: Session, { stops }: Messages): StepperViewModel['unflushed'] {
  const text = decodeTail(session.getUnflushedOutput());
  const isLost = session.hasEnded;
  return text
    ? { text, isLost, label: stops.labelUnflushed(isLost), description: stops.describeUnflushed(isLost) }
    : undefined;
}

/** Describes the step that a session is at. */
export class StepPresenter {
  readonly #session: Session;
  readonly #options: RenderOptions;
  readonly #record: StepRecord | undefined;
  readonly #formatter: ValueFormatter;
  #stack: StackPicture | undefined;

  constructor(session: Session, options: RenderOptions) {
    this.#session = session;
    this.#options = options;
    this.#record = session.steps > options.startStep ? (options.record ?? session.replayLastStep()) : undefined;
    this.#formatter = new ValueFormatter(session, options.format ?? 'auto', this.#getStack, options.describeAddress);
    this.#formatter.startupName = options.messages.steps.stack.above;
  }

  buildViewModel(): StepperViewModel {
    return {
      ...this.#buildCodePane(),
      ...this.#buildRegisterPane(),
      ...this.#buildTextPanes(),
      stack: this.#buildStackPane(),
    };
  }

  /** The stack pane is built only to count its rows, unless `stackRows` is given. */
  buildResizablePanes(
    stackRows = this.#buildStackPane().reduce((sum, box) => sum + countRows(box), 0),
  ): ResizablePanes {
    return { ...this.#buildTextPanes(), stackRows };
  }

  /** Drawing the stack is the slowest part of a step, and most sentences and panels do without it. */
  readonly #getStack = (): StackPicture => (this.#stack ??= drawStack(this.#session, this.#options.program.debug));

  #getVariables(functionName: string): Variable[] | undefined {
    return lookUp(this.#options.program.debug?.functions, functionName);
  }

  #buildCodePane(): Omit<StepperViewModel, keyof TextPanes | 'registers' | 'flags' | 'stack'> {
    const session = this.#session;
    const { machine, symbolIndex, tracker, stop, depth } = session;
    const symbolicAddress = session.locate(machine.pc);
    const callSites = Array.from(
      { length: Math.min(depth, MAX_CALLER_LINES) },
      (_, index) => tracker.frames.at(depth - 1 - index).site,
    );
    const callerLines = callSites.map((site) => symbolIndex.findLine(site)).filter((line) => line !== undefined);
    const line =
      stop?.kind === 'exit'
        ? undefined
        : stop?.kind === 'fault'
          ? describeStop(session)?.line
          : symbolIndex.findLine(machine.pc);
    const inLibrary = symbolicAddress?.kind === 'library' && !stop ? symbolicAddress.name : undefined;
    const shownLine = line ?? (inLibrary && (callerLines[0] ?? symbolIndex.findLine(this.#record?.address ?? 0)));
    return {
      line: shownLine || undefined,
      inLibrary,
      unlisted: getUnlistedInstruction(session),
      sourceLine: shownLine ? this.#options.program.assembly.lines[shownLine - 1]?.sourceLine : undefined,
      branch: predictBranch(session),
      callerLines: stop?.kind === 'exit' ? [] : callerLines,
      canStepOut: depth > 0 && !stop,
      data: listChangedData(session, this.#formatter, this.#record),
    };
  }

  #buildRegisterPane(): Pick<StepperViewModel, 'registers' | 'flags'> {
    const session = this.#session;
    const { rows, allRegisters, messages } = this.#options;
    const { registers, stackPointer } = session.machine.architecture;
    const listGroups = (...groups: string[]): string[] =>
      registers.physical.filter(({ group }) => groups.includes(group)).map(({ name }) => name);
    const names = allRegisters ? { registers: listGroups('general', 'float'), flags: listGroups('flag') } : rows;
    const variables = this.#getVariables(session.getFunctionName(session.machine.pc)) ?? [];
    const buildRow = (name: string): RegisterRow => ({
      ...buildRegisterRow(session, this.#formatter, name, this.#record, variables),
      alias: rows.aliases[name],
    });
    return {
      registers: [
        buildProgramCounterRow(session, this.#formatter),
        ...[...names.registers.filter((name) => name !== stackPointer), stackPointer].map(buildRow),
      ],
      flags: [...names.flags.map(buildRow), ...buildStateRows(session, messages, this.#record)],
    };
  }

  #buildStackPane(): StackBox[] {
    const { messages, rows } = this.#options;
    const presenter = new StackPresenter(this.#session, this.#formatter, messages, rows.unit, this.#record);
    return presenter.present(this.#getStack(), (name) => this.#getVariables(name) !== undefined);
  }

  #buildTextPanes(): TextPanes {
    const session = this.#session;
    const { messages, startStep, panel, program, sentence } = this.#options;
    const context = { session, record: this.#record, getStack: this.#getStack, formatter: this.#formatter };
    return {
      step: session.steps - startStep,
      stop: session.stop?.kind,
      sentence: sentence ?? this.#describeStep(),
      findings: listFindings(session, messages),
      output: readOutput(session),
      unflushed: readUnflushed(session, messages),
      panel: panel?.present({ ...context, debug: program.debug }),
    };
  }

  #describeStep(): string {
    const session = this.#session;
    const record = this.#record;
    const { messages, program, startStep, usesAlternateDialect } = this.#options;
    const { steps, stops } = messages;
    const report = describeStop(session);
    if (!record) return report ? stops.explain(report) : steps.ready;
    if (report?.stop.kind === 'fault') return stops.explain(report);
    const stepCount = session.steps - startStep;
    if (!report && stepCount % DEFAULT_MAX_STEPS === 0)
      return stops.stepLimit(stepCount, findUnhandledException(session));
    const { actor, clauses } = explainStep(session, record);
    const line = program.assembly.lines[(session.symbolIndex.findLine(record.address) ?? 0) - 1];
    const name = getListedMnemonic(record, line, usesAlternateDialect);
    const listedActor = name ? { ...actor, name } : actor;
    const sentence = steps.sentence({ actor: listedActor, clauses }, this.#formatter);
    return report ? steps.followedBy(sentence, stops.explain(report)) : sentence;
  }
}
