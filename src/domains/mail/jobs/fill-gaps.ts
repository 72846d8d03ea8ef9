import { unique } from '../../../model/collections.js';
import type { Decoys } from '../../../model/derivation.js';
import { View } from '../../../runtime/world/view.js';
import { allDecoys } from '../../../tasks/derive/guards.js';
import { sourcesOf } from '../../../tasks/derive/sources.js';
import type { MiningContext } from '../../../tasks/family.js';
import { type Answer, answerTable } from '../../../tasks/jobs/answer-table.js';
import { type JobDraft, jobFamily } from '../../../tasks/jobs/maker.js';
import { Desks, inOrder, lastDayOf, latestBy } from './desks.js';
import { type DetailKind, spellingsOf } from './details.js';
import { findGaps, type Gap } from './gaps.js';
import { type Post, postsOf } from './posts.js';
import { type Mention, Mentions } from './search.js';

const FILE = 'gaps.csv';
const COLUMNS = ['Gap', 'File', 'Kind', 'Value'].map((name) => ({ name, type: 'text' as const }));
const KIND_NAMES: Record<DetailKind, string> = {
  date: 'date',
  time: 'time of day',
  link: 'link',
  address: 'mail address',
  phone: 'phone number',
  file: 'file name',
  figure: 'figure',
  reference: 'number or code',
  person: 'full name',
};

const FEWEST_GAPS = 3;
const MOST_GAPS = 7;
/** Jobs grow beyond their least size only in a half that has enough gaps for so many. */
const ENOUGH_JOBS = 12;
const MOST_PER_MESSAGE = 2;
const MOST_PER_VALUE = 2;
/** Only a half's latest messages are read, so that time and memory are bounded. The oldest of them get no gaps. */
const MOST_SEARCHED = 4000;
const MOST_ASKED = 2500;
const ADVERTISING =
  /\bunsubscribe|\boffer (?:is )?(?:valid|expires|ends)|\byour order\b|\bopt[ -]out\b|d[ée]sinscri|d[ée]sabonn|\babmelden/i;

export const fillGaps = jobFamily({
  id: 'fill-gaps',
  title: 'Complete the messages',
  divides: 'period',
  needs:
    'mail or chat in which people gave a date, time, figure, link or number that an earlier message held',
  *make(context) {
    const { world, evidence } = context;
    const posts = postsOf(world, evidence);
    const end = posts.findLastIndex(({ own }) => own && context.isAskable(own)) + 1;
    const mentions = new Mentions(posts.slice(Math.max(0, end - MOST_SEARCHED), end));
    const askable = new Set(
      posts
        .slice(Math.max(0, end - MOST_ASKED), end)
        .filter(({ own, text }) => own && context.isAskable(own) && !ADVERTISING.test(text)),
    );
    const { settled, unsettled, decoys } = findGaps(
      mentions,
      mentions.all.filter(({ post }) => askable.has(post)),
      sourcesOf(new View(world, { hide: [], show: [], inbox: [] }), evidence),
    );
    const desks = new Desks(mentions, context);
    const chosen = varied(settled, mentions, context);
    // Between two people it is plain who was meant, so a job has one such gap at most.
    const isPlain = ({ mention: { kind, post } }: Gap): boolean =>
      kind === 'person' && unique([post, ...mentions.historyOf(post)].map(({ author }) => author)).length < 3;
    const names = new Set(chosen.filter(isPlain));
    let waiting = chosen.filter((gap) => !names.has(gap));
    const size = Math.min(MOST_GAPS, Math.max(FEWEST_GAPS, Math.floor(waiting.length / ENOUGH_JOBS)));
    const spare = new Set(unsettled);
    while (waiting.length > 0) {
      const first = desks.extended([], waiting, size - 1);
      const named = desks.extended(first, latestBy(lastDayOf(first), names), first.length + 1);
      const rest = waiting.filter((gap) => !first.includes(gap));
      // The last job takes the one that would be left over.
      const gaps = desks.extended(named, rest, rest.length + named.length === size + 1 ? size + 1 : size);
      const used = gaps.length < FEWEST_GAPS ? waiting.slice(0, 1) : gaps;
      waiting = waiting.filter((gap) => !used.includes(gap));
      if (gaps.length < FEWEST_GAPS) {
        context.drop('too few other gaps fit on one desk with it');
        continue;
      }
      const all = desks.withUnsettled(gaps, latestBy(lastDayOf(gaps), spare));
      for (const gap of all) for (const pool of [names, spare]) pool.delete(gap);
      const kinds = unique(gaps.map(({ mention }) => mention.kind));
      yield draftOf(all, desks, allDecoys(kinds.flatMap((kind) => decoys.get(kind) ?? [])));
    }
  },
});

/** A value is asked for again only in other words, and no message loses two of a kind. Copied passages come last. */
function varied(gaps: readonly Gap[], mentions: Mentions, { drop }: MiningContext): Gap[] {
  const taken = new Map<Post, Gap[]>();
  const asked = new Map<Mention | undefined, number>();
  const isCopied = ({ mention, evidence }: Gap): number => Number(mention.setting === evidence?.setting);
  for (const gap of gaps.toSorted((a, b) => isCopied(a) - isCopied(b))) {
    const { post, kind } = gap.mention;
    const [first] = mentions.alike(gap.mention);
    const [others = [], times = 0] = [taken.get(post), asked.get(first)];
    if (times >= (isCopied(gap) ? 1 : MOST_PER_VALUE)) drop('another gap has the same value');
    else if (others.length >= MOST_PER_MESSAGE || others.some(({ mention }) => mention.kind === kind))
      drop('its message has other gaps');
    else {
      asked.set(first, times + 1);
      taken.set(post, [...others, gap]);
    }
  }
  return [...taken.values()].flat().sort(inOrder);
}

function draftOf(gaps: readonly Gap[], desks: Desks, decoys: Decoys): JobDraft {
  const { mentions, context } = desks;
  const answerOf = ({ mention, evidence, derivation }: Gap): Answer => {
    const { kind, value } = mention;
    if (!evidence) return { value: mention.text, unknowable: true };
    if (kind === 'date' || kind === 'figure')
      return { value, type: kind === 'date' ? 'date' : 'number', derivation };
    const also = spellingsOf(mention, mentions.alike(mention));
    return { value: kind === 'time' ? value : evidence.text, also, derivation };
  };
  const tableOf = (answer: (gap: Gap) => Answer) =>
    answerTable(
      FILE,
      COLUMNS,
      gaps.map((gap, at) => {
        const { post, kind } = gap.mention;
        const path = context.world.file(post.segment.document)?.path ?? '';
        return { given: [`gap ${at + 1}`, path, KIND_NAMES[kind]], answers: [answer(gap)] };
      }),
    );
  const guessing = (guess: (gap: Gap) => Mention | undefined) =>
    tableOf((gap) => {
      const { kind, value, text = '?' } = guess(gap) ?? {};
      return { value: (kind === 'date' || kind === 'time' || kind === 'figure' ? value : text) ?? text };
    }).rows;
  const table = tableOf(answerOf);
  const view = desks.viewOf(gaps);
  const messages = unique(gaps.flatMap(({ mention }) => mention.post.own ?? []));
  return {
    name: gaps.map(({ mention }) => `${mention.post.id} ${mention.start}`),
    origin: 'observed',
    brief:
      'Some of our messages have gaps, marked [gap 1] and so on, where the writer had to look something up. ' +
      `${FILE} lists them. Find what belongs in each from the other records, as things stood on the day of its message, ` +
      'and put it in the column Value. Leave the messages as they are. Give a date as YYYY-MM-DD, a time as HH:MM on ' +
      "the 24-hour clock in the message's own time zone, a figure as a plain number without sign or unit, and anything " +
      'else in full, as the records write it. Not every value need be on file.',
    view: { ...view, files: table.view.files, edits: [...view.edits, ...table.view.edits] },
    deliverables: table.deliverables,
    rows: table.rows,
    subjects: messages.map(({ source }) => source),
    cases: messages.flatMap((message) => message.case ?? []),
    concealed: view.hide,
    answersInProse: true,
    lazy: {},
    baselines: {
      'copies what stood among the same words': guessing(({ mention }) =>
        mentions.inSetting(mention).findLast(({ order }) => order < mention.order),
      ),
      'takes the latest value of its kind': guessing(({ mention }) =>
        mentions.all.findLast(({ kind, order }) => kind === mention.kind && order < mention.order),
      ),
    },
    decoys,
  };
}
