import type { findings } from '../strings/en/findings.ts';
import type { steps } from '../strings/en/steps.ts';
import type { stops } from '../strings/en/stops.ts';
import { loadStrings, type Language } from '../strings/index.ts';

/** The messages for a running machine. */
export interface Messages {
  steps: typeof steps;
  stops: typeof stops;
  findings: typeof findings;
}

export async function loadMessages(language: Language): Promise<Messages> {
  const [{ steps }, { stops }, { findings }] = await Promise.all([
    loadStrings(language, 'steps'),
    loadStrings(language, 'stops'),
    loadStrings(language, 'findings'),
  ]);
  return { steps, stops, findings };
}
