// A load that fails is not rejected. It stays pending, and is attempted again on the reader's next click or key and
// when the network returns. To its caller that is only a slow network, so any promise may be cached.
import { hideNotice, showNotice } from './notice.ts';

let nextRetry = Promise.withResolvers<void>();
/** The loads that have failed at least once, and not yet succeeded. */
const failedLoads = new Set<unknown>();

export const loader: typeof callretLoader = {
  failureCount: 0,
  async load(attempt) {
    for (;;) {
      try {
        const result = await attempt();
        failedLoads.delete(attempt);
        if (!hasFailedLoads()) hideNotice();
        return result;
      } catch (error) {
        console.error(error);
        loader.failureCount++;
        failedLoads.add(attempt);
        showNotice();
        await nextRetry.promise;
      }
    }
  },
};

export function hasFailedLoads(): boolean {
  return failedLoads.size > 0;
}

export function retryLoads(): void {
  nextRetry.resolve();
  nextRetry = Promise.withResolvers();
}
