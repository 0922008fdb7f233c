import { history, historyKeymap, standardKeymap } from '@codemirror/commands';
import { Annotation, StateEffect, StateField, type Range, type Text } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers, ViewPlugin, type DecorationSet } from '@codemirror/view';
import type { Token } from '../../debugger/highlight.ts';
import type { LocalizedDiagnostic } from '../../debugger/load-source.ts';

export type Highlight = (line: string) => Token[];
export type Spot = Pick<LocalizedDiagnostic, 'line' | 'column'>;

interface Options {
  parent: HTMLElement;
  text: string;
  label: string;
  onInput(text: string): void;
  onSubmit(): void;
}

const INDENT = '    ';
/** Longer lines stay plain, so that typing in one stays quick. */
const MAX_HIGHLIGHTED_CHARS = 1000;

const fromOutside = Annotation.define<true>();
const setHighlight = StateEffect.define<Highlight>();
const setSpots = StateEffect.define<readonly Spot[]>();

const highlighting = StateField.define<Highlight>({
  create: () => () => [],
  update: (current, { effects }) => effects.findLast((effect) => effect.is(setHighlight))?.value ?? current,
});

function highlightViewport({ state, viewport }: EditorView): DecorationSet {
  const marks: Range<Decoration>[] = [];
  for (let at = viewport.from; at <= viewport.to;) {
    const { from, to, text } = state.doc.lineAt(at);
    at = from;
    for (const [kind, { length }] of text.length > MAX_HIGHLIGHTED_CHARS ? [] : state.field(highlighting)(text)) {
      if (kind && length > 0) marks.push(Decoration.mark({ class: kind }).range(at, at + length));
      at += length;
    }
    at = to + 1;
  }
  return Decoration.set(marks);
}

function getPosition(doc: Text, { line, column }: Spot): number {
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return Math.min(to, from + column - 1);
}

function underline(doc: Text, spot: Spot): Range<Decoration>[] {
  const at = getPosition(doc, spot);
  const { from, to } = doc.lineAt(at);
  const word = /^[^\s,]+/.exec(doc.sliceString(at, to))?.[0];
  const marks = word ? [Decoration.mark({ class: 'mistake' }).range(at, at + word.length)] : [];
  return [Decoration.line({ class: 'flagged' }).range(from), ...marks];
}

const spots = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(current, { effects, changes, newDoc }) {
    const given: readonly Spot[] | undefined = effects.findLast((effect) => effect.is(setSpots))?.value;
    return given
      ? Decoration.set(
          given.flatMap((spot) => underline(newDoc, spot)),
          true,
        )
      : current.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Tab is left to move the focus, so Enter does the indenting. */
function insertNewLine(view: EditorView): boolean {
  const { state } = view;
  const { from } = state.selection.main;
  const before = state.sliceDoc(state.doc.lineAt(from).from, from);
  const indent = /:\s*$/.test(before) ? INDENT : /^\s*/.exec(before)?.[0];
  view.dispatch(state.replaceSelection(`\n${indent}`), { scrollIntoView: true, userEvent: 'input' });
  return true;
}

/** CodeMirror, behind the few things that the book asks of it. */
export class Editor {
  readonly #view: EditorView;

  constructor({ parent, text, label, onInput, onSubmit }: Options) {
    const extensions = [
      lineNumbers(),
      history(),
      keymap.of([
        { key: 'Enter', run: insertNewLine },
        {
          key: 'Mod-Enter',
          run: () => {
            onSubmit();
            return true;
          },
        },
        ...standardKeymap,
        ...historyKeymap,
      ]),
      highlighting,
      spots,
      ViewPlugin.define((view) => ({ view }), { decorations: ({ view }) => highlightViewport(view) }),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(fromOutside))) onInput(state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent, doc: text, extensions });
  }

  /** Takes over the caret and the scroll position of the field that stood in for it. */
  succeed(field: HTMLTextAreaElement): void {
    const view = this.#view;
    view.dispatch({ selection: { anchor: field.selectionStart, head: field.selectionEnd } });
    if (document.activeElement === field) view.focus();
    view.scrollDOM.scrollTo(field.scrollLeft, field.scrollTop);
  }

  /** The reader can undo this. */
  setText(text: string): void {
    const { doc } = this.#view.state;
    if (text === doc.toString()) return;
    this.#view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations: fromOutside.of(true) });
  }

  setHighlight(highlight: Highlight): void {
    this.#view.dispatch({ effects: setHighlight.of(highlight) });
  }

  setSpots(given: readonly Spot[]): void {
    this.#view.dispatch({ effects: setSpots.of(given) });
  }

  goTo(spot: Spot): void {
    this.#view.dispatch({ selection: { anchor: getPosition(this.#view.state.doc, spot) }, scrollIntoView: true });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }
}
