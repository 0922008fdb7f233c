import type { Session } from '../../core/index.ts';
import { loadStrings, type Language } from '../../strings/index.ts';
import type { AddressDescriber } from '../present/numbers.ts';
import { ObjcRuntime } from './runtime.ts';

/** Lets every pane say that a value is a selector, a class, an object or a block. */
export async function loadObjectNames(language: Language): Promise<(session: Session) => AddressDescriber> {
  const { objects: messages } = await loadStrings(language, 'objects');
  return (session) => {
    const runtime = new ObjcRuntime(session);
    return (address) => {
      const referent = runtime.identify(address);
      return referent && messages.referent(referent);
    };
  };
}
