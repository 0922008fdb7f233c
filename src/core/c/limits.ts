/** Bounds on the time, memory and host stack that one translation unit can take. docs/limits.md lists them. */
export const C_LIMITS = {
  /** Tokens that macro expansion and inclusion produce, in all. */
  tokens: 2_000_000,
  /** Characters in one token made by `#` or `##`. */
  tokenLength: 65_536,
  includeDepth: 64,
  /** Brackets, statements, declarators and macro arguments inside one another. */
  nesting: 256,
  /** Operators or `else if` branches in a row. */
  chainLength: 1000,
  /** Bytes in one type. */
  objectSize: 2 ** 31 - 1,
  /** Scalars in one initialiser. */
  initializerEntries: 1_000_000,
  errors: 20,
  warnings: 100,
};
