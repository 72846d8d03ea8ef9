import { textField, textIn } from '../../../../../../extract/fields.js';
import { type Line, linesOf, shifted } from '../../../../../../extract/lines.js';
import type { TextField } from '../../../../../../model/records.js';
import {
  type Declarations,
  declareFormat,
  declareType,
  follow,
  plainAlias,
  resolveAccount,
  type Scope,
} from './directives.js';
import { commentsOf, type Leg, readLeg } from './lines.js';

export interface JournalFile {
  text: string;
  /** The files that an `include` of this one names. */
  include?(pattern: string): JournalFile[];
}

export interface Entry {
  file: JournalFile;
  head: Line;
  /** The date as the entry writes it, which may lack its year. */
  day: TextField;
  /** Beancount's `balance` and `pad` lines count as entries of their own kind. */
  kind: 'transaction' | 'balance' | 'pad';
  scope: Scope;
  comments: TextField[];
  legs: Leg[];
}

/** What one file holds. The lists of strings are lines, for warnings. */
export interface Contents {
  entries: Entry[];
  accounts: { line: Line; name: TextField }[];
  /** The lines that are not entries, comments or directives. */
  stray: string[];
  missing: string[];
  disputed: string[];
}

export interface Journal extends Declarations {
  /** In the order of reading, through every include. */
  entries: Entry[];
  files: Map<JournalFile, Contents>;
}

export const INCLUDE = /^[!@]?include[ \t]+"?([^"\n;]+)/m;
const DAY = /^(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?(?:[-/.]\d{4})?)(?=[\s=;*!]|$)/;
const DATED_DIRECTIVE =
  /^\S+\s+(?:(open|close|balance|pad|note|document)\s+(\p{Lu}[^\s:]*:[^\s;]+)|(?:price|commodity)\s+[A-Z][A-Z\d._'-]*(?:\s+[\d(]|\s*(?:;|$))|(?:event|query|custom)\s+")/du;
/** A comment, or beancount's tags, links and metadata. */
const NOTE = /^\s+(?:[;#^]|[a-z][\w-]*:(?:\s|$|"))/;
const MAX_DEPTH = 100;
/** Beancount's payee or narration, where its closing quote is on a later line. */
const OPEN_STRING = /^\d\S{1,12}\s+(?:[*!]|txn)\s+(?:"[^"]{0,400}"\s+)?"[^"]{0,400}$/;

/** Each line at the margin with the indented lines under it, but for block comments. */
function blocksOf(text: string): [Line, ...Line[]][] {
  const blocks: [Line, ...Line[]][] = [];
  let inComment = false;
  for (const line of linesOf(text)) {
    const last = blocks.at(-1);
    if (inComment) inComment = !/^[!@]?end\s+(?:comment|test)\b/.test(line.text);
    else if (/^[!@]?(?:comment|test)(?:\s|$)/.test(line.text)) inComment = true;
    else if (/^\s/.test(line.text)) last?.push(line);
    else if (last?.length === 1 && OPEN_STRING.test(last[0].text) && !DAY.test(line.text))
      last[0] = { ...last[0], end: line.end, text: text.slice(last[0].start, line.end) };
    // A posting that is commented out at the margin does not end its entry.
    else if (!/^[;#]/.test(line.text)) blocks.push([line]);
  }
  return blocks;
}

class FileParser {
  readonly contents: Contents = { entries: [], accounts: [], stray: [], missing: [], disputed: [] };

  constructor(
    readonly file: JournalFile,
    readonly journal: Journal,
    public scope: Scope,
    readonly depth: number,
  ) {
    journal.files.set(file, this.contents);
    for (const [head, ...body] of blocksOf(file.text)) {
      const day = DAY.exec(head.text)?.[0];
      if (day) this.#dated(head, day, body);
      else if (/^[^*%|]/.test(head.text)) this.#directive(head, body);
      // A blank line in the middle of an entry cuts off the postings under it.
      else if (!head.text)
        for (const line of body) if (!NOTE.test(line.text)) this.contents.stray.push(line.text);
    }
  }

  #resolve(written: TextField): TextField {
    const { account, disputed } = resolveAccount(written, this.scope);
    if (disputed) this.contents.disputed.push(written.value);
    return account;
  }

  #dated(head: Line, day: string, body: Line[]): void {
    const { file, scope } = this;
    const directive = DATED_DIRECTIVE.exec(head.text);
    const [kind, [start = 0, end = 0] = []] = [directive?.[1], directive?.indices?.[2]];
    const name = textIn(file.text, shifted({ start, end }, head.start));
    if (kind === 'open' && name) this.contents.accounts.push({ line: head, name });
    if (directive && kind !== 'balance' && kind !== 'pad') return;
    const entry: Entry = {
      file,
      head,
      day: textField(day, { start: head.start, end: head.start + day.length }),
      kind: kind === 'balance' || kind === 'pad' ? kind : 'transaction',
      scope,
      comments: commentsOf(file.text, head),
      legs: [],
    };
    if (name) {
      const stop = head.text.search(/;|$/);
      const written = textIn(file.text, shifted({ start: end, end: stop }, head.start));
      const leg = (account: TextField): Leg => ({ start: head.start, end: head.end, account, comments: [] });
      if (written && kind === 'pad') entry.legs.push(leg(name), leg(written));
      else if (written) entry.legs.push({ ...leg(name), asserts: { written, inclusive: true } });
    } else this.#legs(entry, body);
    this.contents.entries.push(entry);
    this.journal.entries.push(entry);
  }

  #legs({ legs, comments }: Entry, body: Line[]): void {
    const { text } = this.file;
    for (const line of body) {
      const [leg, last] = [NOTE.test(line.text) ? undefined : readLeg(text, line), legs.at(-1)];
      if (leg) legs.push({ ...leg, account: this.#resolve(leg.account) });
      else {
        const note = /^\s+;/.test(line.text) ? commentsOf(text, line) : [textIn(text, line) ?? []].flat();
        for (const comment of note) (last?.comments ?? comments).push(comment);
        if (last) last.end = line.end;
      }
    }
    const [only, second] = legs;
    if (this.scope.bucket && only?.amount && !second)
      legs.push({ start: only.start, end: only.end, account: textField(this.scope.bucket), comments: [] });
  }

  #directive(head: Line, body: Line[]): void {
    const pattern = INCLUDE.exec(head.text)?.[1];
    const line = (head.text.replace(/^[!@]/, '').split(';')[0] ?? '').trim();
    if (pattern) this.#include(pattern.trim());
    else if (/^account\s/.test(line)) this.#account(head, body);
    else {
      const scope = follow(line, this.scope, this.journal);
      if (scope) this.scope = scope;
      else this.contents.stray.push(head.text);
      for (const { text } of /^commodity\s/.test(line) ? body : []) {
        const sample = /^\s+format\s+([^;]+)/.exec(text)?.[1];
        if (sample) declareFormat(sample.trim(), this.journal);
      }
    }
  }

  #account(head: Line, body: Line[]): void {
    const skip = head.text.search(/\s/);
    const leg = readLeg(this.file.text, { ...head, start: head.start + skip, text: head.text.slice(skip) });
    if (!leg) return;
    const name = this.#resolve(leg.account);
    this.contents.accounts.push({ line: head, name });
    for (const { text } of [head, ...body]) {
      declareType(name.value, /[\s;,]type:\s*(\w+)/.exec(text)?.[1], this.journal);
      const alias = /^\s+alias\s+([^;]+)/.exec(text)?.[1]?.trim();
      if (alias)
        this.scope = { ...this.scope, aliases: [plainAlias(alias, name.value), ...this.scope.aliases] };
      if (text.trim() === 'default') this.scope = { ...this.scope, bucket: name.value };
    }
  }

  #include(pattern: string): void {
    const files = (this.depth < MAX_DEPTH && this.file.include?.(pattern)) || [];
    if (files.length === 0) this.contents.missing.push(pattern);
    for (const file of files) {
      if (this.journal.files.has(file)) continue;
      const child = new FileParser(file, this.journal, this.scope, this.depth + 1);
      // Ledger users keep their aliases and defaults in a file of their own, which they include first.
      if (child.contents.entries.length === 0) this.scope = { ...child.scope, applied: this.scope.applied };
    }
  }
}

/** Reads a file and, once each, the files that it includes. */
export function parseJournal(root: JournalFile): Journal {
  const journal: Journal = { entries: [], files: new Map(), marks: new Map(), types: new Map() };
  new FileParser(root, journal, { applied: [], aliases: [] }, 0);
  return journal;
}
