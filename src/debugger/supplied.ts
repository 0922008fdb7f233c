// An exercise's supplied code is a file of its own. Its line numbers go on from the reader's, after one blank line, so
// that a number in a message or in the stepper names one line.

export const SUPPLIED_FILE = 'supplied';

export function getFirstSuppliedLine(text: string): number {
  return text.split(/\r\n?|\n/).length + 2;
}

/** The reader's text and the supplied code, as one pane shows them. */
export function appendSupplied(text: string, supplied: string | undefined): string {
  return supplied === undefined ? text : `${text}\n\n${supplied}`;
}
