import { groupBy, obtained } from '../../../model/collections.js';
import { contentWords } from '../../../tasks/solvers/mail-words.js';
import { foldWords } from '../../../text/folding.js';
import { type Detail, detailsIn } from './details.js';
import type { Post } from './posts.js';

/** A detail in its message. */
export interface Mention extends Detail {
  post: Post;
  /** The message's place among all, oldest first. */
  order: number;
  /** The words and other details that say what it is, each weighted by how close it stands. */
  label: Map<string, number>;
  /** The same with the words that a link or an address spells out. A gap has lost those. */
  fullLabel: Map<string, number>;
  /** The words just before and after it. Two mentions that share them were copied from each other. */
  setting: string;
  /** How many words and details follow it in its message. */
  fromEnd: number;
}

/** The earlier mention whose label fits a gap best, of one value. */
export interface Match {
  mention: Mention;
  score: number;
}

interface Sharing {
  places: number[];
  weights: number[];
}

const LONGEST_TEXT = 6000;
const LABEL_WORDS = 25;
const SETTING_WORDS = 4;
/** Of the mentions that share a word, only the latest are read, so that a search takes no longer in a large estate. */
const MOST_PER_WORD = 300;
const WEIGHT = { topic: 0.5, request: 0.3, author: 0.6, thread: 1, neighbour: 0.6 };

const keyOf = ({ kind, value }: Detail): string => `${kind} ${value}`;
const byFit = (a: Match, b: Match): number => b.score - a.score || b.mention.order - a.mention.order;
const wordsOf = (text: string): string[] => contentWords(foldWords(text));
const phraseOf = (first?: string, second?: string): string | undefined =>
  first && second && `${first}+${second}`;

/** Every detail that the messages state, to be found again by what stands around it. */
export class Mentions {
  readonly all: Mention[];
  /** The names of all who wrote or were written to, in lower case. */
  readonly people: ReadonlySet<string>;
  readonly #byId: Map<string, Post>;
  readonly #byValue: Map<string, Mention[]>;
  readonly #bySetting: Map<string, Mention[]>;
  /** By kind and word, the mentions whose labels have the word, as positions in `all`, and the word's weight in each. */
  readonly #byWord = new Map<string, Map<string, Sharing>>();
  /** By place in `all`. A search adds up its scores here, and leaves it empty. */
  readonly #scores: Float64Array;
  readonly #posts = new Map<string, number>();

  constructor(readonly posts: readonly Post[]) {
    this.#byId = new Map(posts.map((post) => [post.id, post]));
    this.people = new Set(
      posts.flatMap(({ author, people }) => [author, ...people]).map((name) => name.toLowerCase()),
    );
    this.all = posts.flatMap((post, order) => mentionsIn(post, order, this.historyOf(post)[0], this.people));
    this.#byValue = groupBy(this.all, keyOf);
    this.#bySetting = groupBy(this.all, ({ setting }) => setting);
    const inPosts = groupBy(this.all, ({ post }) => post);
    for (const post of posts) {
      const words = [
        ...wordsOf(post.text.slice(0, LONGEST_TEXT)),
        ...(inPosts.get(post) ?? []).flatMap(({ fullLabel }) => [...fullLabel.keys()]),
      ];
      for (const word of new Set(words)) this.#posts.set(word, (this.#posts.get(word) ?? 0) + 1);
    }
    this.#scores = new Float64Array(this.all.length);
    for (const [place, { kind, fullLabel }] of this.all.entries()) {
      const ofKind = obtained(this.#byWord, kind, () => new Map<string, Sharing>());
      fullLabel.forEach((weight, word) => {
        const sharing = ofKind.get(word);
        if (!sharing) ofKind.set(word, { places: [place], weights: [weight] });
        sharing?.places.push(place);
        sharing?.weights.push(weight);
      });
    }
  }

  historyOf({ history }: Post): Post[] {
    return history.flatMap((id) => this.#byId.get(id) ?? []);
  }

  /** All mentions of the same value, oldest first. */
  alike(detail: Detail): readonly Mention[] {
    return this.#byValue.get(keyOf(detail)) ?? [];
  }

  /** All mentions that stand among the same words, oldest first. */
  inSetting({ setting }: Mention): readonly Mention[] {
    return this.#bySetting.get(setting) ?? [];
  }

  /** How well two labels agree. A word that few messages have counts most, on one scale in any size of estate. */
  fit(gap: Mention, other: Mention): number {
    let score = 0;
    for (const [word, weight] of gap.label)
      score += this.#rarity(word) * weight * (other.fullLabel.get(word) ?? 0);
    return score;
  }

  /** The values of a gap's kind in the messages `before` one, each by its best mention, best first. */
  matchesFor(gap: Mention, before: number, isOnFile: (mention: Mention) => boolean): Match[] {
    const [scores, scored]: [Float64Array, number[]] = [this.#scores, []];
    for (const [word, weight] of gap.label) {
      const sharing = this.#byWord.get(gap.kind)?.get(word);
      if (!sharing) continue;
      const { places, weights } = sharing;
      const [end, worth] = [this.#firstFrom(places, before), this.#rarity(word) * weight];
      for (let at = Math.max(0, end - MOST_PER_WORD); at < end; at++) {
        const place = places[at] as number;
        const score = scores[place] as number;
        if (score === 0) scored.push(place);
        scores[place] = score + worth * (weights[at] as number);
      }
    }
    const best = new Map<string, Match>();
    for (const place of scored) {
      const match = { mention: this.all[place] as Mention, score: scores[place] as number };
      scores[place] = 0;
      const rival = best.get(match.mention.value);
      if ((rival && byFit(match, rival) >= 0) || !isOnFile(match.mention)) continue;
      // Of two values that fit alike, the one whose best mention was met first comes first.
      best.delete(match.mention.value);
      best.set(match.mention.value, match);
    }
    return [...best.values()].sort(byFit);
  }

  #firstFrom(places: readonly number[], order: number): number {
    let [low, high] = [0, places.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.all[places[middle] as number] as Mention).order < order) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #rarity(word: string): number {
    return 1 - Math.log(this.#posts.get(word) ?? 1) / Math.log(this.posts.length + 20);
  }
}

function mentionsIn(
  post: Post,
  order: number,
  request: Post | undefined,
  people: ReadonlySet<string>,
): Mention[] {
  const text = post.text.slice(0, LONGEST_TEXT);
  const details = detailsIn(text, post.day, people);
  // The text as a row of plain words and details.
  const tokens: string[] = [];
  let reached = 0;
  const places = details.map((detail) => {
    tokens.push(...foldWords(text.slice(reached, Math.max(reached, detail.start))));
    reached = detail.end;
    return tokens.push(keyOf(detail)) - 1;
  });
  tokens.push(...foldWords(text.slice(reached)));
  const telling = tokens.map((token) => (token.includes(' ') ? token : contentWords([token])[0]));
  const phrases = telling.map((word, place) => phraseOf(word, telling[place + 1]));
  const topic = wordsOf(post.topic);
  const shared: [string[], number][] = [
    [wordsOf(request?.text.slice(0, 600) ?? ''), WEIGHT.request],
    [topic.flatMap((word, at) => [word, phraseOf(word, topic[at + 1]) ?? word]), WEIGHT.topic],
    [[`by ${post.author.toLowerCase()}`], WEIGHT.author],
    [[`in ${post.history.at(-1) ?? post.id}`], WEIGHT.thread],
  ];
  // The author counts as named at the head of the message, since later ones refer to who said or did a thing.
  const author: Detail = {
    kind: 'person',
    text: post.author,
    value: post.author.toLowerCase(),
    start: -1,
    end: -1,
  };
  return [author, ...details].map((detail, index) => {
    const [at, key] = [places[index - 1] ?? -1, keyOf(detail)];
    const label = new Map<string, number>();
    const weigh = (word: string | undefined, weight: number): void => {
      if (word && word !== key) label.set(word, Math.max(weight, label.get(word) ?? 0));
    };
    for (const [words, weight] of shared) for (const word of words) weigh(word, weight);
    for (let step = 1; step <= LABEL_WORDS; step++)
      for (const place of [at - step, at + step]) {
        const word = telling[place];
        if (word?.startsWith('person ') && word !== key)
          for (const name of word.split(' ').slice(1)) weigh(name, 8 / (7 + step));
        else weigh(word, 8 / (7 + step));
        if (place + 1 !== at) weigh(phrases[place], 6 / (7 + step));
      }
    const plain = (token = ''): string => token.split(' ')[0] ?? '';
    weigh(`after ${plain(tokens[at - 1])}`, WEIGHT.neighbour);
    weigh(`before ${plain(tokens[at + 1])}`, WEIGHT.neighbour);
    const setting = tokens
      .slice(Math.max(0, at - SETTING_WORDS), at + SETTING_WORDS + 1)
      .map(plain)
      .join(' ');
    const spelt = detail.kind === 'link' || detail.kind === 'address' ? wordsOf(detail.value) : [];
    const fullLabel =
      spelt.length > 0 ? new Map([...label, ...spelt.map((word) => [word, 1] as const)]) : label;
    return { ...detail, post, order, label, fullLabel, setting, fromEnd: tokens.length - at - 1 };
  });
}
