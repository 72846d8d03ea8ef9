import { groupBy, unique } from '../../model/collections.js';
import type { ListedUser } from '../../model/private/document.js';
import { oneLine } from '../content-builder.js';
import { type Item, itemsOf, type Maybe, present } from './items.js';

/** People add their pronouns, their employer or a holiday to their names. */
const REMARK = /\s*(?:[([][^()[\]]*[)\]]|\s[|–-]\s.*|\b(?:she|he|they) ?\/ ?(?:her|him|they|them)\b.*)/giu;

export const cleaned = (names: readonly Maybe[]): string[] =>
  unique(present(present(names).map((name) => oneLine(name.replace(REMARK, '')) || oneLine(name))));

/** All that an export says of each of its users. */
export class Users {
  readonly #byId = new Map<string, ListedUser>();
  readonly #byHandle = new Map<string, ListedUser>();

  constructor(items: readonly Item[]) {
    for (const [id, entries] of groupBy(itemsOf(items, 'user'), (user) => user.id)) {
      const user = {
        names: cleaned(entries.flatMap(({ names }) => names)),
        handles: unique(present(entries.flatMap(({ handles = [], email }) => [...handles, email]))),
        ...(entries.some(({ isBot }) => isBot) && { isBot: true as const }),
      };
      this.#byId.set(id, user);
      for (const handle of user.handles) this.#byHandle.set(handle.toLowerCase(), user);
    }
  }

  get all(): ListedUser[] {
    return [...this.#byId.values()];
  }

  find(idOrHandle: string): ListedUser | undefined {
    return this.#byId.get(idOrHandle) ?? this.#byHandle.get(idOrHandle.toLowerCase());
  }
}
