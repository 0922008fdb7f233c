import type { Plugin } from 'vite';

const PRELOAD_EXPORT = 'export const __vitePreload =';

/** Sends every dynamic import in the browser through `callretLoader`, by wrapping the helper that Vite calls for each. */
export function createRetryImportsPlugin(): Plugin {
  return {
    name: 'callret:retry-imports',
    apply: 'build',
    applyToEnvironment: ({ name }) => name === 'client',
    transform: {
      filter: { id: /vite\/preload-helper/ },
      handler(code) {
        if (!code.includes(PRELOAD_EXPORT)) this.error(`Vite's preload helper no longer has "${PRELOAD_EXPORT}".`);
        return `${code.replace(PRELOAD_EXPORT, 'const importOnce =')};
          ${PRELOAD_EXPORT} (...parameters) => callretLoader.load(() => importOnce(...parameters));`;
      },
    },
  };
}
