import type { Extractors } from '../extract/index.js';
import type { Revision } from '../extract/revision.js';
import type { Linker } from '../link/linker.js';
import type { Catalogue } from '../model/catalogue.js';
import type { Tool } from '../runtime/tool.js';
import type { Family } from '../tasks/family.js';

/** All that a line of work can give the core. */
interface Parts extends Catalogue, Extractors {
  /** They read documents again in the light of the whole estate. Each sees what the earlier ones changed. */
  revisions: readonly Revision[];
  linkers: readonly Linker[];
  families: readonly Family[];
  /** The `TOOLS` of its `tools/index.ts`, which is all of a domain that an export's runtime carries. */
  tools: readonly Tool[];
}

/** One line of work. See docs/domains.md. */
export interface Domain extends Partial<Parts> {
  /** Its folder's name. */
  name: string;
  /** Raise it when its extractors would give another result for the same document, since results are cached. */
  version: number;
}

/** Several domains as one, which is what the core's functions are handed. */
export interface Domains extends Parts {
  list: readonly Domain[];
  version: string;
}

export function combine(list: readonly Domain[]): Domains {
  const all = <Part>(of: (domain: Domain) => readonly Part[] | undefined, domains = list): Part[] =>
    domains.flatMap((domain) => of(domain) ?? []);
  const named = <Part>(what: string, parts: (readonly [string, Part])[]): Record<string, Part> => {
    const twice = parts.find(([name], at) => parts.findIndex(([other]) => other === name) < at);
    if (twice) throw new Error(`Two domains define the ${what} "${twice[0]}". Rename one.`);
    return Object.fromEntries(parts);
  };
  const tools = all(({ tools }) => tools?.map((tool) => [tool.name, tool] as const));
  return {
    list,
    version: list.map(({ name, version }) => `${name}${version}`).join('+'),
    records: named(
      'record',
      all(({ records = {} }) => Object.entries(records)),
    ),
    kinds: named('kind', [
      ['table', { tabular: true }],
      ['other', {}],
      ...all(({ kinds = {} }) => Object.entries(kinds)),
    ]),
    extractors: all(({ extractors }) => extractors, list.toReversed()),
    crossChecks: all(({ crossChecks }) => crossChecks),
    revisions: all(({ revisions }) => revisions),
    linkers: all(({ linkers }) => linkers),
    families: all(({ families }) => families),
    tools: Object.values(named('tool', tools)),
  };
}
