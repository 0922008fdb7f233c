export const editor = {
  at: (line: number, column: number): string => `Line ${line}, column ${column}:`,
  more: (count: number): string => `(${count} more ${count === 1 ? 'error' : 'errors'})`,
  warning: 'Warning: ',
  bookCompiler: 'the book’s compiler, unoptimised',
  cannotStart: (reason: string): string => `The program cannot start: ${reason}.`,
};
