import type { TextRange } from '../../model/content.js';
import { fold } from '../../text/folding.js';
import { allMatches } from '../../text/patterns.js';
import { isNeutral, isOrdinary } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { isPersonName, listing } from '../words/gazetteer.js';
import { wordSet } from '../words/tokens.js';
import { isMachineId } from './machine-ids.js';
import { type Finding, matchesOf, type Scene } from './scene.js';

const NAME = String.raw`[\p{L}\d_](?:[\p{L}\d_]|[.-](?=[\p{L}\d_])){1,40}`;
export const SERVICES =
  'skype|twitter|instagram|insta|github|gitlab|telegram|discord|mastodon|bluesky|wechat|tiktok|snapchat|venmo|cash ?app|keybase|irc';
const PROFILE_HOSTS = String.raw`(?:github|githubusercontent|gitlab|twitter|x|instagram|facebook|meetup|patreon|opencollective|venmo|calendly|rpubs|speakerdeck|pinterest|soundcloud|vimeo|dribbble)\.com|(?:bitbucket|codeberg|travis-ci)\.org|(?:paypal|t|about|fb)\.me|keybase\.io|twitch\.tv|slideshare\.net`;

/** What a program or a chat puts after `@` that is nobody. */
const NOBODY = wordSet(`
  here channel everyone all param params return returns override import export media font-face keyframes charset
  interface implementation property class method type typedef since deprecated throws see example examples link todo
  test rdname inheritparams importfrom keywords description details author version private public static end noon home
  user username root admin guest default shared runner ubuntu name me you none null unknown anonymous system bot
  http https www
`);

const PLACES: [reason: string, pattern: RegExp][] = [
  ['a mention', new RegExp(String.raw`(?<![\p{L}\d_@)\]}]|\w[.+-])@(?!\d)(${NAME})(?![\p{L}\d_({])`, 'gu')],
  ['a mention', /\[~(?:accountid:)?([^\]\s]{2,80})(?=\])/g],
  ['a mention', /<[@#]([A-Z\d]{3,20})(?=[|>])/g],
  ['a mention', /<@[A-Z\d]+\|([\w.-]{2,40})(?=>)/g],
  ['a chat address', new RegExp(String.raw`\b(?:live|skype|callto):\.?(${NAME})`, 'gu')],
  [
    'the owner of a repository',
    new RegExp(String.raw`(?<![\w./-])(${NAME})(?=/[\w.-]{1,100}(?:#\d|@.?[\da-f]{7}))`, 'gu'),
  ],
  ['the owner of a repository', new RegExp(String.raw`\bpull request #\d+ from (${NAME})(?=[/:])`, 'gu')],
  ['the owner of a package', /(?<![\w.@/-])(?:com|org|net)\.([a-z][a-z\d]{3,30})(?=\.[a-z])/g],
  ['a mailbox on a local host', /(?<![\w.])[a-z][a-z._]{2,30}(?=@[A-Za-z]{2,30}(?![\w-]|\.\w))/g],
  [
    'labelled as a user name',
    new RegExp(
      String.raw`\b(?:(?:${SERVICES})(?: (?:id|name|handle|user(?:name)?))?|log-?in|user ?(?:name|id)|handle|nick(?:name)?|benutzer(?:name)?|identifiant)(?:: ?|=)@?(${NAME})(?![\p{L}\d_:/@(]|[.-]\w)`,
      'giu',
    ),
  ],
  [
    'the owner of a page',
    new RegExp(String.raw`(?<![\w-])(?:${PROFILE_HOSTS})[/:](?:(?:orgs|sponsors|repos)/)?(${NAME})`, 'giu'),
  ],
  [
    'the owner of a page or a folder',
    new RegExp(
      String.raw`(?:(?:/|\\{1,2})(?:[Uu]sers?|home|people|profile|Documents and Settings)(?:/|\\{1,2})|\.\w{2,6}/(?:u|in)/|/~)(${NAME})`,
      'gu',
    ),
  ],
];

/** Each pattern in `PLACES` needs one of these signs, so a new pattern must add its own. Most cells have none. */
const SIGN_OF_PLACE = /[@~:/#=\\]|(?:com|org|net)\./;

export function namesNobody(value: string): boolean {
  return NOBODY.has(fold(value)) || /^(?:true|false|yes|no|n\/?a|x+)$/i.test(value);
}

/** Whether a word that stands where a user name does could be one. */
export function mayBeHandle(value: string): boolean {
  const key = fold(value);
  if (!/\p{L}/u.test(key) || namesNobody(key) || /\.(?:html?|php|aspx?|png|jpg|js)$/.test(key)) return false;
  return !isNeutral(key) || isPersonName(key) || englishLevel(key) > 35 || key.length < 3;
}

export function handleAt(text: string, { start, end }: TextRange, reason: string): Finding {
  const value = text.slice(start, end);
  const isId =
    isMachineId(value) || /^\d+$/.test(value) || /^[A-Z]\d[A-Z\d]{2,}$|^[UWBC][A-Z\d]{8,10}$/.test(value);
  return { start, end, type: isId ? 'RECORD_ID' : 'HANDLE', reason, vouched: true };
}

const JOINED_NAME =
  /(?<![\p{L}\d_./\\@$:=-])\p{Ll}{3,20}(?:[._]\p{Ll}{3,25}\d{0,4}|_?\d{1,8})(?![\p{L}\d_(@/=-]|\.\w| ?(?:=|<-))/gu;
const BEFORE_A_USER = /\b(?:by|cc|ask|thanks|assigned to|user):? $/i;

/** Whether `ada.quill` or `quill_77` is made of a name. Programs join their words in the same way. */
function readsAsLogin(
  { text, languages }: Pick<Scene, 'text' | 'languages'>,
  { start, value }: TextRange & { value: string },
): boolean {
  const [first = '', second] = fold(value).match(/\p{L}+/gu) ?? [];
  const isUnknown = (key: string): boolean =>
    key.length > 4 && englishLevel(key) === Infinity && !isNeutral(key);
  const isCued = BEFORE_A_USER.test(text.slice(Math.max(0, start - 14), start));
  // Deny by default: digits after letters that spell no word. A short code with one digit is a format or a grade.
  const isNumbered = first.length > 3 || /\d\d/.test(value);
  if (second === undefined && isNumbered && englishLevel(first) > 50 && !isOrdinary(first, languages))
    return true;
  if (second === undefined)
    return isCued && !isNeutral(first) && (isPersonName(first) || isUnknown(first) || value.includes('_'));
  if (isNeutral(second)) return false;
  if (listing(first).given && !isNeutral(first)) return isUnknown(second) || isPersonName(second);
  return isCued && (isUnknown(second) || isPersonName(second));
}

/** User names, where a sign, a label, a link or a path shows them to be so. */
export function* handles(scene: Pick<Scene, 'text' | 'languages'>): Generator<Finding> {
  const { text } = scene;
  for (const name of matchesOf(text, JOINED_NAME)) {
    if (readsAsLogin(scene, name)) yield handleAt(text, name, 'written as a user name');
  }
  for (const [reason, pattern] of SIGN_OF_PLACE.test(text) ? PLACES : []) {
    for (const range of matchesOf(text, pattern)) {
      // After a label, a word that goes on into a sentence is no user name.
      const isProse =
        reason.startsWith('labelled') &&
        isOrdinary(fold(range.value), []) &&
        /^ \p{L}/u.test(text.slice(range.end, range.end + 2));
      const isHost =
        /\.(?:com|org|net|gov|edu)$/i.test(range.value) || /^(?:at|to|in|on|an?)$/i.test(range.value);
      if (mayBeHandle(range.value) && !isProse && !isHost) yield handleAt(text, range, reason);
    }
  }
}

const TAG = new RegExp(
  String.raw`(?<![\p{L}\d_/.{:-])([#!+]?)(\p{L}[\p{L}_-]{1,30})((?::${NAME}){1,6})(?![\p{L}\d_/(@])`,
  'gu',
);

export interface Tag extends TextRange {
  key: string;
  value: string;
}

/** Each value of a `#key:value` or a `#key:from:to`. Without a sign, only the last counts, and only in lower case. */
export function tagsIn(text: string): Tag[] {
  return (/:[^\s:]/.test(text) ? allMatches(text, TAG) : []).flatMap(
    ({ 1: sign = '', 2: key = '', 3: chain = '', index }) => {
      const offset = index + sign.length + key.length;
      const values = matchesOf(chain, /[^:]+/g).map(({ start, end, value }) => ({
        start: offset + start,
        end: offset + end,
        key: fold(key),
        value,
      }));
      const last = values.at(-1);
      if (sign || !last) return values;
      const isLowerCase = last.value === last.value.toLowerCase() || /\d/.test(last.value);
      return isLowerCase ? { ...last, key: fold(values.at(-2)?.value ?? key) } : [];
    },
  );
}
