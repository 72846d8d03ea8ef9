import type { TextRange } from '../../model/content.js';
import type { DatedPart } from '../../model/private/document.js';
import { withLineFeeds } from '../../text/encodings.js';
import { ContentBuilder, oneLine } from '../content-builder.js';
import type { Reading } from '../reader.js';
import { COLOUR_CODE } from '../text/index.js';
import { dayOf, type Maybe, MENTION, type Moment, mention, present } from './items.js';
import { cleaned, type Users } from './users.js';

/** A link whose query holds a signature or a token opens a private file to anyone who has it. */
const SIGNED_QUERY =
  /(?<=\bhttps?:\/\/[^\s?]{1,2000})\?(?:[^\s)|\]>"]*&)?(?:t=xox|(?:[\w-]*(?:token|signature|secret|credential)|sig|hm|jwt|pwd|tempauth|(?:api_?|rl)?key)=)[^\s)|\]>"]*/gi;

interface Written {
  at: Moment;
  edited?: Moment | null;
  /** For an event, which is known from when it was entered and not from when it takes place. */
  entered?: Moment;
}

/** Writes messages, comments and changes one after the other, and notes where each and its fields stand. */
export class Transcript {
  readonly #builder = new ContentBuilder();
  readonly #parts: DatedPart[] = [];

  constructor(private readonly users: Users) {}

  /** Begins a part. All that is written until the next one belongs to it. */
  open(type: string, { at, edited, entered }: Written, basis?: string): this {
    if (this.#parts.length > 0) this.#builder.append('\n\n');
    const { length } = this.#builder;
    const known = entered ?? (edited && edited.time > at.time ? edited : at);
    this.#parts.push({
      type,
      at: { start: length, end: length },
      date: dayOf(at),
      ...(dayOf(known) !== dayOf(at) && { edited: dayOf(known) }),
      ...(basis && { basis }),
      fields: {},
      people: [],
      files: [],
    });
    return this;
  }

  write(text: string): this {
    this.#append(text);
    return this;
  }

  /** A value on one line. A user in it is shown by name. */
  field(name: string, value: string): this {
    return this.#withNames(name, oneLine(value), '');
  }

  person(id: string): this {
    return this.field('person', mention(id));
  }

  author(lead: string, id: Maybe): this {
    return id ? this.write(lead).field('author', mention(id)) : this;
  }

  /** What somebody wrote, on lines of its own, and the names of the files that they attached. */
  body({ text, files }: { text: string; files?: Maybe[] }, name = 'text'): this {
    const shown = withLineFeeds(text)
      .replace(COLOUR_CODE, '')
      .replace(/[^\P{Cc}\n\t]/gu, '')
      .trim();
    if (shown) this.write('\n').#withNames(name, shown, '@');
    for (const file of present(files))
      this.write('\nAttached: ').#part.files.push(this.#append(oneLine(file)));
    return this;
  }

  finish(format: string): Reading {
    return { format, text: `${this.#builder.build().text}\n`, parts: this.#parts };
  }

  get #part(): DatedPart {
    return this.#parts.at(-1) as DatedPart;
  }

  #append(text: string): TextRange {
    const range = this.#builder.append(text);
    this.#part.at.end = range.end;
    return range;
  }

  #withNames(name: string, written: string, sign: string): this {
    const text = written.replace(SIGNED_QUERY, '');
    const start = this.#builder.length;
    let done = 0;
    for (const { 0: whole, 1: id = '', 2: label = '', index } of text.matchAll(MENTION)) {
      const user = this.users.find(id);
      this.#append(text.slice(done, index) + sign);
      const at = this.#append(user?.names[0] ?? user?.handles[0] ?? cleaned([label])[0] ?? '');
      if (!user?.isBot) this.#part.people.push(at);
      done = index + whole.length;
    }
    this.#part.fields[name] = { start, end: this.#append(text.slice(done)).end };
    return this;
  }
}
