declare module 'virtual:libraries' {
  type Loader = () => Promise<{ default: import('./library.ts').LibraryText }>;
  /** By library, then by target. */
  const loaders: Record<string, Record<string, Loader>>;
  export default loaders;
}
