import { withoutMarks } from '../../text/patterns.js';

/** Lower case without accents, and with one kind of apostrophe. */
export function fold(text: string): string {
  return withoutMarks(text).toLowerCase().replaceAll('’', "'").replaceAll('ß', 'ss');
}
