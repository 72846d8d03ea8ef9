import { harvest, type Lexicon } from '../../anonymise/index.js';
import { followed, type Merge } from '../../anonymise/review/merges.js';
import { type NameRulings, withRuledEntities, withRulings } from '../../anonymise/review/rulings.js';
import type { Amendments, Harvests } from '../../build/revise/amendments.js';
import type { Exclusion } from '../../build/scope/files.js';
import { groupBy } from '../../model/collections.js';
import type { TaughtNames } from '../../rights/withdrawal/taught.js';
import type { Decision, DecisionOf } from '../../workspace/review-decisions.js';
import { corrected } from './corrections.js';

export class ReviewAmendments implements Amendments {
  readonly links: DecisionOf<'link'>[];
  readonly merges: Merge[];
  readonly #names: NameRulings;
  readonly #withheld: Set<string>;
  readonly #values: Map<string, DecisionOf<'values'>[]>;

  constructor(
    readonly decisions: readonly Decision[] = [],
    private readonly taughtNames: TaughtNames = [],
  ) {
    const ofKind = <Kind extends Decision['kind']>(kind: Kind): DecisionOf<Kind>[] =>
      decisions.filter((decision): decision is DecisionOf<Kind> => decision.kind === kind);
    this.#names = {
      marks: ofKind('name'),
      released: ofKind('release').map(({ text }) => text),
      merges: ofKind('merge'),
    };
    this.merges = followed(this.#names.merges);
    this.#withheld = new Set(ofKind('withhold').flatMap(({ hash, places = [] }) => [hash, ...places]));
    this.#values = groupBy(ofKind('values'), ({ hash }) => hash);
    this.links = ofKind('link');
  }

  /** `id` stands for its path. */
  exclusionOf(hash: string, id: string): Exclusion | undefined {
    return this.#withheld.has(hash) || this.#withheld.has(id)
      ? { cause: 'reviewer', reason: 'A reviewer withheld it, a copy of it, or an earlier version.' }
      : undefined;
  }

  correct(...[hash, asRead]: Parameters<Amendments['correct']>): ReturnType<Amendments['correct']> {
    const decisions = this.#values.get(hash);
    if (!decisions) return undefined;
    const { source: read, harvest: cached } = asRead();
    const { source, move } = corrected(read, decisions);
    if (!decisions.some((decision) => decision.corrected.length > 0)) return { source, harvest: cached };
    // What a reviewer typed is harvested like any other text, so that its names are replaced too.
    const fresh = harvest(source.document, source.extraction);
    return {
      source,
      harvest: {
        ...fresh,
        findings: [...fresh.findings, ...cached.findings.map(move)],
        entities: [...fresh.entities, ...cached.entities],
        references: [...fresh.references, ...cached.references],
      },
    };
  }

  taught(harvests: Harvests): Harvests {
    const inherited = this.taughtNames.map((name) => ({ ...name, anyCase: false }));
    return withRuledEntities(harvests, { ...this.#names, marks: [...this.#names.marks, ...inherited] });
  }

  lexicon(learnt: Lexicon): Lexicon {
    return withRulings(learnt, this.#names);
  }
}
