import type { DebugInfo, Session, StackPicture, StepRecord } from '../core/index.ts';
import type { Language } from '../strings/index.ts';
import type { ValueFormatter } from './present/numbers.ts';

export interface PanelContext {
  session: Session;
  /** The step that led here, unless this is where the listing opens. */
  record: StepRecord | undefined;
  getStack(): StackPicture;
  formatter: ValueFormatter;
  debug: DebugInfo | undefined;
}

/** The presenter of an extra pane. What it returns must be plain data, already localised. */
export interface PanelPresenter<View = unknown, Dimensions = unknown> {
  /** The interrupt lines that it lets the reader raise. Each is tried in advance, to reserve space for its handler. */
  interrupts?: string[];
  /** Becomes `viewModel.panel`. */
  present(context: PanelContext): View;
  /** Becomes `dimensions.panel`: fixed labels, and the size that these views of one run need. */
  measure(views: View[]): Dimensions;
}

type PanelModule = { createPanel(language: Language): Promise<PanelPresenter> };

/** A panel is named after its directory in src/debugger/panels/. */
export async function loadPanel(name: string | undefined, language: Language): Promise<PanelPresenter | undefined> {
  if (name === undefined) return undefined;
  const load = import.meta.glob<PanelModule>('./panels/*/panel.ts')[`./panels/${name}/panel.ts`];
  if (!load) throw new Error(`src/debugger/panels/${name}/panel.ts is missing.`);
  return (await load()).createPanel(language);
}
