import type { Sensitivity } from './sensitivity.js';

const KEYS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----|PuTTY-User-Key-File/,
  /\b(?:AKIA[0-9A-Z]{16}|gh[pousr]_[A-Za-z0-9]{36}|xox[abp]-[\w-]{20,}|[sr]k_live_\w{16,}|AIza[\w-]{35})\b/,
  /\b[a-z]{2,12}:\/\/[^\s:/@]{1,64}:[^\s/@]{3,64}@/,
];
const LABELLED =
  /(?<![a-z])(?:pass(?:word|wd|phrase)|pwd|mot de passe|mdp|passwort|kennwort|pin(?: code| number)?|api[ _-]?key|secret[ _-]?key|client[ _-]?secret)(?: for [\w .-]{1,30}?)?(?:[ \t]*([:=])|[ \t]+(?:is|will be|est|lautet|ist)\b:?)\s{0,12}(\S{4,})/gi;
const NOT_A_VALUE = /^(?:\W+|x+|your|the|same|required|none|please|https?:.*|www\..*|\S+:|[<[(].*)$/i;

export function screenSecrets(text: string): Sensitivity[] {
  if (KEYS.some((key) => key.test(text))) return [{ category: 'secret', reason: 'holds a key or a login' }];
  for (const [whole, sign, value = ''] of text.matchAll(LABELLED)) {
    // After "is" an ordinary word goes on with the sentence: "your password is required".
    const looksChosen = /\d|^["'“]|.[A-Z!@#$%]/.test(value) || (Boolean(sign) && !/^pin/i.test(whole));
    if (looksChosen && !NOT_A_VALUE.test(value))
      return [{ category: 'secret', reason: 'gives a password or a PIN', inProse: true }];
  }
  return [];
}
