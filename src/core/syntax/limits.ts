/** Input past one of these is refused at once. */
export const LIMITS = {
  /** Characters in a text. */
  source: 16_000_000,
  /** Characters in one line. */
  line: 100_000,
  /** Statements that macros and repeats may add. */
  expansion: 500_000,
  /** Depth of macros and repeats, of parentheses, and of names defined by other names. */
  nesting: 100,
  /** Operators in one expression. */
  operators: 500,
  /** Bytes in a program, `.space` and `.bss` included. */
  size: 256 * 1024 * 1024,
  /** Errors, after which the rest of the text is not read. */
  errors: 1000,
} as const;

export type Limit = keyof typeof LIMITS;
