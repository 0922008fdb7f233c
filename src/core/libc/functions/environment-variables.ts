import type { Definitions } from '../definition.ts';
import { readString } from '../memory.ts';

export const ENVIRONMENT_VARIABLES: Definitions = {
  'ptr getenv|secure_getenv(ptr)': (call, name) => {
    const { processor, environment, target, wordSize } = call;
    const normalizeCase = (text: string): string => (target.system === 'windows' ? text.toLowerCase() : text);
    const prefix = normalizeCase(`${readString(processor, name)}=`);
    for (let slot = environment.envp; ; slot += BigInt(wordSize)) {
      const entry = call.loadPointer(slot);
      if (entry === 0n) return 0;
      if (normalizeCase(readString(processor, entry, prefix.length)) === prefix) return entry + BigInt(prefix.length);
    }
  },
};
