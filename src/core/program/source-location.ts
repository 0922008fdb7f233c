export interface SourceLocation {
  /** The name under which the source was assembled: a path, a library's name, or `UNNAMED_FILE`. */
  file: string;
  /** From 1. */
  line: number;
}

/** The name of a source that has none, such as a listing or the text in an editor. */
export const UNNAMED_FILE = '';
