import type { TextRange } from '../../model/content.js';
import { handleAt } from './handles.js';
import type { Finding } from './scene.js';

/** A place where an export names one of its users: by name, or else by address, handle or id. */
export function userAt(text: string, { start, end }: TextRange): Finding {
  const [value, reason] = [text.slice(start, end), 'a user of a chat or a tracker'];
  if (/^\S+@\S+\.\w+$/.test(value)) return { start, end, type: 'EMAIL', reason, vouched: true };
  const isName = /\s|^\p{Lu}\p{Ll}+$|^\p{Lo}+$/u.test(value);
  return isName
    ? { start, end, type: 'PERSON', reason, vouched: true }
    : handleAt(text, { start, end }, reason);
}
