export function isCFile(name: string): boolean {
  return /\.c$/i.test(name);
}
