import { loadPrototypeTools, TARGETS } from '../../core/index.ts';
import type { ConventionName, CallPlacement, Prototype, PrototypeProblem, PrototypeTools } from '../../core/index.ts';
import { loadStrings, type Language } from '../../strings/index.ts';
import { registerRows, buildStackRows, type NamedValue, type ByteRow } from './rows.ts';

type Messages = (typeof import('../../strings/en/conventions.ts'))['conventions'];

export type Labels = Messages['labels'];

/** One sentence, with all the values that it explains. */
export interface Reason {
  subjects: { name: string; value?: number }[];
  sentence: string;
}

export interface Drawing {
  convention: ConventionName;
  unsupportedReason?: string;
  registers: ByteRow[];
  stack: ByteRow[];
  result: ByteRow[];
  reasons: Reason[];
}

export interface Comparison {
  values: { id: number; text: string }[];
  drawings: Drawing[];
}

/** A message, and the line it is about, cut before and after the fault. */
export interface ShownProblem {
  message: string;
  excerpt: [before: string, fault: string, after: string];
}

export function createExcerpt(source: string, index: number, length: number): ShownProblem['excerpt'] {
  const [before, after] = [source.slice(0, index), source.slice(index + length)];
  return [/.{0,24}$/.exec(before)?.[0] ?? '', source.slice(index, index + length), /^.{0,12}/.exec(after)?.[0] ?? ''];
}

/** Turns a prototype into everything that the widget shows, as plain data that a server can render. */
export class Explorer {
  readonly tools: PrototypeTools;
  readonly messages: Messages;

  constructor(tools: PrototypeTools, messages: Messages) {
    this.tools = tools;
    this.messages = messages;
  }

  static async load(language: Language): Promise<Explorer> {
    const [tools, { conventions }] = await Promise.all([loadPrototypeTools(), loadStrings(language, 'conventions')]);
    return new Explorer(tools, conventions);
  }

  /** Reads an author's comma-separated list. */
  conventionsIn(list: string): ConventionName[] {
    return list.split(/\s*,\s*/).map((name) => {
      if (this.tools.isConventionName(name)) return name;
      throw new Error(`No convention is named "${name}". Use ${Object.keys(this.tools.CONVENTIONS).join(', ')}.`);
    });
  }

  /** Draws `source` under each of `conventions`. It is a problem only if no platform accepts it. */
  compare(
    source: string,
    conventions: readonly ConventionName[],
  ): { comparison: Comparison } | { problem: ShownProblem } {
    const { tools, messages } = this;
    const results = (Object.keys(tools.CONVENTIONS) as ConventionName[]).map((name) =>
      tools.parsePrototypeUnder(name, source),
    );
    const parsed = results.find((result) => 'prototype' in result) ?? results[0];
    if ('problem' in parsed) {
      const { index, length } = parsed.problem;
      return {
        problem: { message: this.#describeProblem(parsed.problem), excerpt: createExcerpt(source, index, length) },
      };
    }
    const { labels, signature, resultText } = parsed.prototype;
    const values = labels.map(({ name, text }, index) => ({
      id: index + 1,
      text: name ? text : `${messages.unnamed(index + 1)}: ${text}`,
    }));
    if (signature.result) values.push({ id: 0, text: `${messages.result}: ${resultText}` });
    return { comparison: { values, drawings: conventions.map((convention) => this.#draw(source, convention)) } };
  }

  #describeProblem(problem: PrototypeProblem): string {
    return `${this.messages.at(problem.line, problem.column)}: ${this.messages.problem(problem)}`;
  }

  #draw(source: string, convention: ConventionName): Drawing {
    const { tools, messages } = this;
    const blank = { convention, registers: [], stack: [], result: [], reasons: [] };
    const parsed = tools.parsePrototypeUnder(convention, source);
    if ('problem' in parsed) return { ...blank, unsupportedReason: this.#describeProblem(parsed.problem) };
    const { prototype } = parsed;
    const placement = tools.layOutCallUnder(convention, prototype.signature);
    if (typeof placement === 'string') return { ...blank, unsupportedReason: messages.unsupportedReasons[placement] };
    const target = TARGETS[tools.HOME_TARGETS[convention]];
    const word = tools.getDataModel(target).pointer;
    const pushed = tools.returnAddressSize(target);
    const nameOf = (offset: number): string => `${tools.STACK_POINTERS[target.architecture]}+${offset + pushed}`;
    const whole = (offset: number, role: 'padding' | 'return-address', label: string): ByteRow => ({
      name: nameOf(offset),
      width: word,
      cells: [{ start: 0, size: word, label, role }],
    });

    const result = placement.result ? [{ id: 0, name: messages.result, placed: placement.result }] : [];
    const parameters = placement.parameters.map((placed, index) => ({
      id: index + 1,
      name: prototype.labels[index].name || messages.unnamed(index + 1),
      placed,
    }));
    const isHidden = placement.result?.byReference;
    const passed = isHidden ? [...result, ...parameters] : parameters;

    const stack = buildStackRows(passed, word, nameOf);
    for (let offset = tools.CONVENTIONS[convention].shadowSpace - word; offset >= 0; offset -= word) {
      stack.push(whole(offset, 'padding', messages.shadowSpace));
    }
    if (pushed > 0) stack.push(whole(-pushed, 'return-address', messages.returnAddress));
    const inMemory: ByteRow = {
      name: messages.inMemory,
      width: word,
      cells: [{ start: 0, size: word, label: messages.result, role: 'result', value: 0 }],
    };
    return {
      convention,
      registers: registerRows(passed, word),
      stack,
      result: isHidden ? [inMemory] : registerRows(result, word),
      reasons: this.#reasons(prototype, placement, isHidden ? passed : [...passed, ...result]),
    };
  }

  #reasons({ signature }: Prototype, placement: CallPlacement, values: NamedValue[]): Reason[] {
    const { messages } = this;
    const { resultPointerEcho, vectorCount, calleePops, stackBytes } = placement;
    const reasons: Reason[] = [];
    for (const { id, name, placed } of values) {
      const sentences = [messages.rule(placed.rule)];
      if (id === 0 && resultPointerEcho) sentences.push(messages.echo(resultPointerEcho));
      if (id > 0 && placed.type !== signature.parameters[id - 1] && 'rank' in placed.type) {
        sentences.unshift(messages.promoted(placed.type.rank));
      }
      const sentence = sentences.join(' ');
      const same = reasons.find((reason) => reason.sentence === sentence);
      if (same) same.subjects.push({ name, value: id });
      else reasons.push({ subjects: [{ name, value: id }], sentence });
    }
    if (vectorCount !== undefined)
      reasons.push({ subjects: [{ name: 'al' }], sentence: messages.vectorCount(vectorCount) });
    if (calleePops > 0) reasons.push({ subjects: [], sentence: messages.pops(calleePops, stackBytes - calleePops) });
    return reasons;
  }
}
