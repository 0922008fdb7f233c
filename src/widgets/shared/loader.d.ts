/** Defined in every page's head, by src/site/loading/main.ts. */
declare const callretLoader: {
  /** Calls `attempt` until it succeeds, and meanwhile tells the reader. The promise never rejects. */
  load<Result>(attempt: () => Promise<Result>): Promise<Result>;
  /** How many attempts have failed in this document. */
  failureCount: number;
};
