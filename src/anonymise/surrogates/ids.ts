import { isMachineId } from '../detect/machine-ids.js';
import { matchesOf } from '../detect/scene.js';
import { isWord, tokenise } from '../words/tokens.js';
import type { Edit, Rewriter } from './edit.js';
import { replaceWord } from './names.js';

/** Letters that only say what kind of record it is, as in `cus_`, `INV-` or `V1204`. */
const KIND = /^(?:[a-z]{2,8}_(?=\w{8})|[A-Za-z]{1,5}(?=[-_/:]?\d[\d_/-]*$))/;

/** Another id of the same shape. A number in it maps as it does where it stands alone. */
export const rewriteId: Rewriter = (original, context) => {
  const { ciphers, lexicon } = context;
  const whole = (text: string): Edit[] => [{ start: 0, end: original.length, text }];
  if (isMachineId(original))
    return whole(original.replace(/^(0x)?(.*)/, (_, base = '', id) => base + ciphers.id(id)));
  if (/^\d+$/.test(original)) return whole(ciphers.serial(original));
  const kind = KIND.exec(original)?.[0] ?? '';
  const names = tokenise(kind).filter(({ key }) => lexicon.words.get(key)?.distinctive);
  const runs = matchesOf(original.slice(kind.length), /[A-Za-z\d]+/g).map(({ start, end, value }) => ({
    start: kind.length + start,
    end: kind.length + end,
    text: /^\d+$/.test(value) ? ciphers.digits(value) : ciphers.id(value),
  }));
  return [...names.map((token) => replaceWord(original, token, context)), ...runs];
};

/** Each word gets the surrogate that it has in a name, so `ada-quill` still belongs to Ada Quill. */
export const rewriteHandle: Rewriter = (original, context) =>
  tokenise(original).map((token) =>
    isWord(token)
      ? replaceWord(original, token, context)
      : { start: token.start, end: token.end, text: context.ciphers.id(token.key) },
  );
