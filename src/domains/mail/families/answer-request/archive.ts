import { compareText, groupBy, obtained, unique } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import type { Derivation } from '../../../../model/derivation.js';
import { sha256 } from '../../../../model/ids.js';
import type { World } from '../../../../runtime/world/world.js';
import type { Evidence, EvidenceDocument } from '../../../../tasks/evidence.js';
import { Quoter } from '../../../../tasks/items/index.js';
import { contentWords, sumsNamed } from '../../../../tasks/solvers/mail-words.js';
import { foldWords } from '../../../../text/folding.js';
import { sizeIn, sizeOf } from '../../../books/derive/amounts.js';
import { isPaper, type Paper } from '../../../books/sources/evidence.js';
import type { MailIndex } from '../../sources/index.js';

const FEWEST_WORDS = 2;
const SHORTEST_NUMBER = 4;
const LONGEST_LINE = 200;

/** A document, or a figure that a line of a message states, with what a request could call it by. */
export interface Filed {
  document: string;
  knownAt: IsoDate;
  /** It is the same for copies. */
  content: string;
  /** A request points to it by having all the phrases of any one of these. */
  names: string[][];
  /** Its figures in hundredths. */
  figures: { minor: number; from: () => Derivation | undefined }[];
}

/** What there was to answer from. */
export class Archive {
  readonly #contents = new Map<string, string>();
  /** By the first word of each of its names. */
  readonly #filed: Map<string, { filed: Filed; phrases: string[] }[]>;

  constructor(
    readonly world: World,
    readonly evidence: Evidence,
    { messages }: MailIndex,
  ) {
    const stated = messages.flatMap(({ body, carriers: [file] }) =>
      file ? this.#figuresIn(body, file) : [],
    );
    const all = [...evidence.documents.flatMap((document) => this.#fileOf(document)), ...stated];
    const names = all.flatMap((filed) => filed.names.map((phrases) => ({ filed, phrases })));
    this.#filed = groupBy(names, ({ phrases }) => phrases[0]?.split(' ')[0]);
  }

  /** A paper is the same in any format. Other documents must read alike, since versions count as copies too. */
  copiesOf(document: string): string[] {
    const copies = this.evidence.copiesOf(document);
    if (copies.length === 1 || this.evidence.recordsIn(document).some(isPaper)) return [...copies];
    return copies.filter((copy) => this.#contentOf(copy) === this.#contentOf(document));
  }

  /**
   * All that a request points to, each with the phrases that do so. Of several with the same name only the newest
   * counts, and a version dates from its first appearance.
   */
  meantBy(request: string, shows: (filed: Filed) => boolean): { filed: Filed; phrases: string[] }[] {
    const text = ` ${foldWords(request).join(' ')} `;
    const has = (phrase: string): boolean => text.includes(` ${phrase} `) || text.includes(` ${phrase}s `);
    const meant = unique(foldWords(request).flatMap((word) => [word, word.replace(/s$/, '')]))
      .flatMap((word) => this.#filed.get(word) ?? [])
      .filter(({ filed, phrases }) => phrases.every(has) && shows(filed))
      .sort((a, b) => compareText(a.filed.knownAt, b.filed.knownAt));
    const versions = [...groupBy(meant, ({ filed }) => filed.content).values()].flatMap((same) =>
      same.slice(0, 1),
    );
    return [
      ...groupBy(versions, ({ filed, phrases }) =>
        /\d/.test(phrases.join()) ? filed : phrases.join(),
      ).values(),
    ].flatMap((same) => same.filter(({ filed }) => filed.knownAt === same.at(-1)?.filed.knownAt));
  }

  #fileOf({ id, kind, path, knownAt }: EvidenceDocument): Filed[] {
    if (kind === 'mail' || !knownAt) return [];
    const papers = this.evidence.recordsIn(id).filter(isPaper);
    const content = this.copiesOf(id)[0] ?? id;
    const name = contentWords(foldWords(path.replace(/^.*\/|\.\w{2,5}$/g, '')));
    const names = papers.length > 0 ? papers.flatMap(namesOf) : name.length >= FEWEST_WORDS ? [name] : [];
    const figures = papers.flatMap((paper) =>
      (['total', 'subtotal', 'tax'] as const).map((field) => ({
        minor: sizeOf(paper.record[field]),
        from: () => sizeIn(paper, field),
      })),
    );
    return [{ document: id, knownAt, content, names, figures }];
  }

  #figuresIn(body: string, { id, knownAt = '' }: EvidenceDocument): Filed[] {
    return body.split(/\n|(?<=\.)\s+(?=\p{Lu})/u).flatMap((line) => {
      const [minor, another] = line.length <= LONGEST_LINE ? sumsNamed(line) : [];
      const name = minor && !another ? contentWords(foldWords(line)) : [];
      if (!minor || name.length < FEWEST_WORDS) return [];
      const from = () => Quoter.of(id, this.world).number(minor / 100);
      return { document: id, knownAt, content: String(minor), names: [name], figures: [{ minor, from }] };
    });
  }

  #contentOf(document: string): string {
    return obtained(this.#contents, document, () => sha256(this.world.textOf(document)));
  }
}

/** A paper is called by its own number, or by its total as any country groups the digits. */
function namesOf({ record: { number, total } }: Paper): string[][] {
  const [whole = '', cents] = (sizeOf(total) / 100).toFixed(2).split('.');
  const totals = total
    ? unique([whole, whole.replace(/\B(?=(\d{3})+$)/g, ' ')]).map((digits) => `${digits} ${cents}`)
    : [];
  const own = foldWords(number?.value ?? '').join(' ');
  return [own, ...totals].flatMap((phrase) =>
    phrase.length >= SHORTEST_NUMBER && /\d/.test(phrase) ? [[phrase]] : [],
  );
}
