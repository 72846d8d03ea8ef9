import { compareText, groupBy } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import { sha256 } from '../../../../model/ids.js';
import type { World } from '../../../../runtime/world/world.js';
import type { Evidence, EvidenceDocument } from '../../../../tasks/evidence.js';
import { nameAs } from '../../../books/records.js';
import { isPaper } from '../../../books/sources/evidence.js';
import { fileNameWords, type Named, nameFinder, statedFigures } from '../../solvers/named-request.js';
import { type Answer, type FiledPaper, paperFinder, type Request } from '../../solvers/paper-request.js';
import type { MailIndex } from '../../sources/index.js';

type Dated = EvidenceDocument & { knownAt: IsoDate };

/** What was there to answer from. */
export class Archive {
  readonly #world: World;
  readonly #evidence: Evidence;
  readonly #files: Dated[];
  readonly #figures: Named[];
  readonly #contents = new Map<string, string>();

  constructor(world: World, evidence: Evidence, mailIndex: MailIndex) {
    this.#world = world;
    this.#evidence = evidence;
    this.#files = evidence.documents
      .filter((document): document is Dated => document.kind !== 'mail' && document.knownAt !== undefined)
      .sort((a, b) => compareText(b.knownAt, a.knownAt) || compareText(a.id, b.id));
    this.#figures = mailIndex.messages.flatMap(({ body, carriers: [file] }) =>
      file?.knownAt ? statedFigures(body, { document: file.id, knownAt: file.knownAt }) : [],
    );
  }

  /** A paper is the same in any format. Other documents must read alike, since versions count as copies too. */
  copiesOf(document: string): string[] {
    const copies = this.#evidence.copiesOf(document);
    if (copies.length === 1 || this.#evidence.recordsIn(document).some(isPaper)) return [...copies];
    return copies.filter((copy) => this.#contentOf(copy) === this.#contentOf(document));
  }

  /** The blind solver, and the files that it is given: those that `shows` admits, newest first. */
  within(shows: (document: string) => boolean): {
    files: Dated[];
    papers: FiledPaper[];
    solve(request: Request): Answer | undefined;
  } {
    const files = this.#files.filter(({ id }) => shows(id));
    const distinct = groupBy(files, ({ id }) => this.copiesOf(id)[0]);
    const papers = [...distinct.values()].flatMap((copies) =>
      copies
        .toReversed()
        .flatMap((copy) => this.#paperOf(copy))
        .slice(0, 1),
    );
    const named = [...distinct].flatMap(([content, copies]) =>
      copies.map(({ id, path, knownAt }) => ({ words: fileNameWords(path), document: id, knownAt, content })),
    );
    const byPaper = paperFinder(papers);
    const byName = nameFinder([...named, ...this.#figures.filter(({ document }) => shows(document))]);
    return { files, papers, solve: (request) => byPaper(request) ?? byName(request) };
  }

  #paperOf({ id, knownAt }: Dated): FiledPaper[] {
    const [paper, another] = this.#evidence.recordsIn(id).filter(isPaper);
    if (!paper || another) return [];
    const role = this.#evidence.counterparty(paper.id)?.role;
    const party = nameAs(role, paper.record)?.value;
    return [{ document: id, knownAt, party, record: paper.record }];
  }

  #contentOf(document: string): string {
    const content = this.#contents.get(document) ?? sha256(this.#world.textOf(document));
    this.#contents.set(document, content);
    return content;
  }
}
