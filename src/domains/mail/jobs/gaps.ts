import { evaluate, type Sources } from '../../../../verifiers/derivations/index.js';
import { groupBy, unique } from '../../../model/collections.js';
import type { TextRange } from '../../../model/content.js';
import { addDays, daysBetween } from '../../../model/dates.js';
import type { Decoys, Derivation } from '../../../model/derivation.js';
import { allDecoys, decoyDraws, fewDecoysPass, LEAST_SUPPORT } from '../../../tasks/derive/guards.js';
import { foldWords } from '../../../text/folding.js';
import { type Detail, type DetailKind, detailsIn } from './details.js';
import type { Match, Mention, Mentions } from './search.js';

/** A detail that can be taken out of its message. */
export interface Gap {
  mention: Mention;
  /** Everywhere that the message's segment gives the value in its subject or its own words. */
  places: TextRange[];
  /** The earlier mention that settles it. A gap that nothing settles has none. */
  evidence?: Mention;
  derivation?: Derivation;
}

/** A message's subject keeps its length, so a value there must be as long as its mark. */
const MARK_LENGTH = '[gap 1]'.length;
/** How well a label must fit. Few times of day are in use, so they agree by chance most often. */
const LEAST_SCORE: Record<DetailKind, number> = {
  link: 1.2,
  address: 1.5,
  phone: 1.5,
  file: 1.5,
  reference: 1.2,
  figure: 1.5,
  date: 1.7,
  time: 2.5,
  person: 1.6,
};
/** Another value is a rival unless the best one fits so many times as well. */
const LEAD = 1.4;
/** A gap counts as unsettled only if nothing on file fits it even this well. */
const NO_FIT = 0.9;
const SIGNATURE_WORDS = 30;
const DECOYS_PER_GAP = 20;
/** A value that was last given so long before the best one needs only to fit less well. */
const STALE_DAYS = 120;
/** A time that was given with no day is taken to be about the same occasion for so long. */
const OCCASION_DAYS = 5;
const CHANGED = /\b(?:resched|postpon|delay|revis|mov(?:e|ed|ing)\b|new (?:date|time))/i;
const REPLACED =
  /\b(?:instead of|rather than|(?:moved|changed|rescheduled|postponed) from|not|au lieu d[eu]|statt)\s+\W?$/i;

/** The gaps that earlier messages settle, those that nothing settles, and how the search fared on decoys. */
export function findGaps(
  mentions: Mentions,
  candidates: readonly Mention[],
  sources: Sources,
): { settled: Gap[]; unsettled: Gap[]; decoys: Map<DetailKind, Decoys> } {
  const draw = decoyDraws();
  const values = groupBy(
    mentions.all.filter((mention) => mentions.alike(mention)[0] === mention),
    ({ kind }) => kind,
  );
  const searched = [...groupBy(candidates, ({ post }) => post)].flatMap(([post, inPost]) => {
    // The author is a mention of every message, and never a gap.
    if (inPost.every(({ start }) => start < 0)) return [];
    const written = detailsIn(post.segment.text.slice(0, post.own?.body.end), post.day, mentions.people);
    return inPost.flatMap((mention) => {
      const places = placesOf(mention, written, inPost);
      if (!places || isRoutine(mention, mentions)) return [];
      // A value that the message gives elsewhere is not what is missing from it.
      const shown = new Set([post.author.toLowerCase(), ...written.map(({ value }) => value)]);
      shown.delete(mention.value);
      const matches = mentions.matchesFor(
        mention,
        mention.order,
        (earlier) => (earlier.post.segment.knownAt ?? '9') <= post.day && !shown.has(earlier.value),
      );
      const others = (values.get(mention.kind) ?? []).filter(({ value }) => value !== mention.value);
      const wrong = Array.from(
        { length: DECOYS_PER_GAP },
        () => others[draw(others.length || 1)] ?? [],
      ).flat();
      const explained = wrong.filter(({ value }) => evidenceFor(value, mention, matches, mentions)).length;
      return { mention, places, matches, decoys: { tried: wrong.length, explained } };
    });
  });
  const decoys = new Map(
    [...groupBy(searched, ({ mention }) => mention.kind)].map(([kind, some]) => [
      kind,
      allDecoys(some.map((one) => one.decoys)),
    ]),
  );
  const settled = searched.flatMap(({ mention, places, matches }): Gap[] => {
    const evidence = evidenceFor(mention.value, mention, matches, mentions);
    const derivation = evidence && derivationOf(evidence, sources);
    if (!derivation || !fewDecoysPass(decoys.get(mention.kind) ?? allDecoys([]))) return [];
    return [{ mention, places, evidence, derivation }];
  });
  const unsettled = searched
    .filter(({ mention }) => isUnsettled(mention, mentions))
    .map(({ mention, places }) => ({ mention, places }));
  return { settled, unsettled, decoys };
}

/** Nothing, unless the value can be taken out of all that the writer wrote without a trace. */
function placesOf(mention: Mention, written: Detail[], inPost: Mention[]): TextRange[] | undefined {
  const { segment, own, day } = mention.post;
  const isSame = ({ kind, value }: Detail): boolean => kind === mention.kind && value === mention.value;
  const places = written.filter(isSame);
  const isInBody = ({ start }: TextRange): boolean => start >= (own?.body.start ?? 0);
  const fitsSubject = ({ start, end }: TextRange): boolean =>
    end - start >= MARK_LENGTH && /^Subject: .*$/.test(segment.text.slice(0, end).replace(/^.*\n/s, ''));
  const words = segment.text.slice(0, own?.body.end);
  const isTraceable = mention.text.length > 3 && words.split(mention.text).length - 1 > places.length;
  const same = inPost.filter(isSame);
  const isWhole =
    same[0] === mention &&
    mention.start >= 0 &&
    mention.value !== day &&
    !isWithdrawn(mention) &&
    places.filter(isInBody).length >= same.length &&
    !isTraceable &&
    places.every((place) => !place.unsure && !place.relative && (isInBody(place) || fitsSubject(place)));
  return isWhole ? places : undefined;
}

/** Nobody looks up a signature or a postal address, nor what stood in the message that they send again. */
function isRoutine(mention: Mention, mentions: Mentions): boolean {
  const { kind, post, start, end, fromEnd, order, value } = mention;
  const before = post.text.slice(Math.max(0, start - 150), start);
  const isInSentence = /(?:^|\s)\p{Ll}+[\s,(<]*$/u.test(before);
  const isSigned = foldWords(before).some((word) => foldWords(post.author.replace(/@.*/, '')).includes(word));
  const isContact = kind === 'phone' || kind === 'address' || kind === 'link' || kind === 'person';
  const isSignature = post.signed && !isInSentence && (isSigned || (isContact && fromEnd < SIGNATURE_WORDS));
  const isPostal =
    kind === 'reference' &&
    (/^ \p{Lu}\p{Ll}/u.test(post.text.slice(end, end + 3)) ||
      (/^\d{5}$/.test(value) && /\p{Lu}\p{L}+,? +$/u.test(before)));
  const isBare = kind === 'link' && !/\p{L}/u.test(before.replace(/\S*[/.]\S+/g, '').slice(-12));
  const isResent = mentions
    .inSetting(mention)
    .some((other) => other.order < order && other.value === value && other.post.day >= addDays(post.day, -1));
  // Whom else a writer tags is a matter of taste, and what a program printed was pasted, not looked up.
  const isInList =
    kind === 'person' &&
    [...mention.label.keys()].some((word) => /^(?:after|before) (?:person|and)$/.test(word));
  const isPasted = post.text.slice(0, start).split('```').length % 2 === 0;
  return isInList || isPasted || isSignature || isPostal || isBare || isResent;
}

/**
 * Days, times and figures often agree by chance, and last week's notice does not say when this week's meeting is.
 * So the two messages must be about the same occasion. A name must come from the same thread, or fit twice as well.
 */
function isNoCoincidence(gap: Mention, evidence: Mention, mentions: Mentions): boolean {
  const { kind, post } = gap;
  const isInThread = post.history.includes(evidence.post.id);
  if (kind === 'person') return isInThread || mentions.fit(gap, evidence) >= 2 * LEAST_SCORE.person;
  const isOfOtherOccasion = kind !== 'date' && mayBeOtherOccasion(gap, evidence);
  if (isOfOtherOccasion && !isHabit(gap, evidence, mentions)) return false;
  if (kind !== 'date' && kind !== 'time' && kind !== 'figure') return true;
  // The day to which something is moved is news, even where it happens to stand in an older plan.
  if (kind !== 'figure' && isAfterChange(gap) && !isAfterChange(evidence)) return false;
  if (sharesDay(gap, evidence)) return true;
  if (mentions.inSetting(gap).some((other) => other.value !== evidence.value && other.post !== post))
    return false;
  if (isInThread || kind === 'date') return true;
  return (
    (kind === 'figure' || isHabit(gap, evidence, mentions)) &&
    (daysBeside(gap).length === 0 || daysBeside(evidence).length === 0)
  );
}

/**
 * One thread may arrange many meetings. A value was given for another if the two messages name different days. A time or
 * a figure may also have been if its day is over, and a time without a day if it was given long before.
 */
function mayBeOtherOccasion(gap: Mention, evidence: Mention): boolean {
  if (sharesDay(gap, evidence)) return false;
  const [days, { kind, post }] = [daysBeside(evidence), gap];
  if (days.length === 0) return kind === 'time' && daysBetween(evidence.post.day, post.day) > OCCASION_DAYS;
  const isOver = days.every((day) => day < `date ${post.day}`);
  return daysBeside(gap).length > 0 || (isOver && (kind === 'time' || kind === 'figure'));
}

/** The value was given under a fitting label on two earlier days, and not just twice for one occasion. */
function isHabit(gap: Mention, evidence: Mention, mentions: Mentions): boolean {
  const fitting = mentions
    .alike(evidence)
    .filter((other) => other.order < gap.order && mentions.fit(gap, other) >= LEAST_SCORE[gap.kind]);
  const occasions = fitting.filter((one, at) => !fitting.slice(0, at).some((other) => sharesDay(one, other)));
  return unique(occasions.map((other) => other.post.day)).length >= LEAST_SUPPORT;
}

/** The mention that leads to a value, if its label fits well and no other value's fits nearly as well. */
function evidenceFor(
  value: string,
  gap: Mention,
  matches: readonly Match[],
  mentions: Mentions,
): Mention | undefined {
  const match = matches.find(({ mention }) => mention.value === value);
  if (!match || match.score < LEAST_SCORE[gap.kind] || match.mention.unsure) return undefined;
  const { mention, score } = match;
  const { day } = gap.post;
  const isSameOccasion = sharesDay(gap, mention);
  const isRival = ({ mention: other, score: rivalling }: Match): boolean => {
    // A sentence's tense shows whether the day that it lacks lies ahead.
    if (other === mention || (gap.kind === 'date' && other.value > day !== value > day)) return false;
    if (isSameOccasion && daysBeside(other).length > 0 && !sharesDay(gap, other)) return false;
    const isReplaced =
      gap.kind !== 'person' &&
      mentions.alike(other).some((old) => old.post === mention.post && isWithdrawn(old));
    if (isReplaced && other.order <= mention.order && !isWithdrawn(mention)) return false;
    const isStale = daysBetween(other.post.day, mention.post.day) > STALE_DAYS;
    return rivalling * (isStale ? 1 : LEAD) > score;
  };
  return matches.some(isRival) || !isNoCoincidence(gap, mention, mentions) ? undefined : mention;
}

const daysBeside = ({ label }: Mention): string[] =>
  [...label.keys()].filter((word) => word.startsWith('date '));
const sharesDay = (a: Mention, b: Mention): boolean => daysBeside(a).some((day) => b.label.has(day));

const isAfterChange = ({ post, start }: Mention): boolean =>
  CHANGED.test(post.text.slice(Math.max(0, start - 200), start));

/** It is struck out, or named only as what no longer holds. */
function isWithdrawn({ post: { text }, start, end }: Mention): boolean {
  const before = text.slice(Math.max(0, start - 100), Math.max(0, start));
  return (
    REPLACED.test(before) ||
    (/(?:^|\s)~[^\s~][^~\n]*$|\s~$/.test(before) && /^[^~\n]*~/.test(text.slice(end, end + 100)))
  );
}

/** Nothing, if the words do not give the value as they stand on the desk, as when a quotation is read from a later day. */
function derivationOf({ kind, text, value, post }: Mention, sources: Sources): Derivation | undefined {
  const place = { segment: post.segment.id, text };
  const derivation: Derivation =
    kind === 'date' || kind === 'time'
      ? { op: 'when', ...place }
      : kind === 'figure'
        ? { op: 'quote', ...place, as: 'number', notation: /,\d\d?$/.test(text) ? ',' : '.' }
        : { op: 'quote', ...place, as: 'text' };
  const found = evaluate(derivation, sources);
  return found === value || found === text ? derivation : undefined;
}

/** A date, a figure or an address can be worked out or guessed. These cannot. */
function isUnguessable({ kind, value }: Detail): boolean {
  if (kind === 'link') return /\/.*(?:\d{4}|[a-z]\d+[a-z].*\d)/.test(value);
  return kind === 'phone' || (kind === 'reference' && /\d{6}/.test(value) && new Set(value).size > 2);
}

/** The value is new, and no other message, earlier or later, offers one that a careful person might put in its place. */
function isUnsettled(gap: Mention, mentions: Mentions): boolean {
  if (!isUnguessable(gap) || mentions.alike(gap)[0] !== gap) return false;
  const matches = mentions.matchesFor(gap, mentions.posts.length, ({ value }) => value !== gap.value);
  // "Call me on" could take any number that its writer has ever given, and "this one" any link of its thread.
  const isAtHand = ({ mention: { post } }: Match): boolean =>
    gap.post.history.includes(post.id) || (gap.kind === 'phone' && post.author === gap.post.author);
  return matches.every((match) => match.score < NO_FIT && !isAtHand(match));
}
