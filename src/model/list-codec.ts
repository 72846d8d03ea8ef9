// Writes a list of JSON values as numbers. Each distinct text and each distinct set of keys is kept once, and a
// place in a document's text is written as its distance from the last one. Any item can be read without the others.

/** A list as it is stored. */
export interface EncodedList {
  /** The keys of each kind of object. */
  shapes: string[][];
  /** Texts, and whatever else is no small whole number. */
  literals: unknown[];
  /** Where each item starts in `items`, in four bytes. */
  starts: Buffer;
  items: Buffer;
}

// A value starts with one of these tags and a count. The first byte has the tag in its three lowest bits and four bits
// of the count, and each further byte has seven more. A byte's highest bit says that another follows.
const SMALL = 0;
const DISTANCE = 1;
const LITERAL = 2;
const OBJECT = 3;
const ARRAY = 4;

const LARGEST_SMALL = 127;
/** The distance between two such numbers, with its sign, fits in 31 bits. */
const LARGEST_WHOLE = 2 ** 29 - 1;
const LONGEST_HEAD = 5;

/** The keys that an object has shown so far. */
interface KeyPath {
  next: Map<string, KeyPath>;
  shape?: number;
}

export class ListEncoder {
  readonly #shapes: string[][] = [];
  readonly #noKeys: KeyPath = { next: new Map() };
  readonly #literals = new Map<unknown, number>();
  readonly #starts: number[] = [];
  #bytes = Buffer.allocUnsafe(2 ** 14);
  #length = 0;
  #last = 0;

  add(item: unknown): void {
    this.#starts.push(this.#length);
    this.#last = 0;
    this.#write(item);
  }

  finish(): EncodedList {
    const starts = Buffer.allocUnsafe(4 * this.#starts.length);
    for (const [position, start] of this.#starts.entries()) starts.writeUInt32LE(start, 4 * position);
    const items = this.#bytes.subarray(0, this.#length);
    return { shapes: this.#shapes, literals: [...this.#literals.keys()], starts, items };
  }

  #write(value: unknown): void {
    if (typeof value === 'number' && Number.isInteger(value) && Math.abs(value) <= LARGEST_WHOLE)
      this.#writeWhole(value);
    else if (typeof value !== 'object' || value === null) this.#writeLiteral(value ?? null);
    else if (Array.isArray(value)) {
      this.#writeHead(ARRAY, value.length);
      for (const member of value) this.#write(member);
    } else {
      const members = value as Record<string, unknown>;
      this.#writeHead(OBJECT, this.#shapeOf(members));
      for (const key in members) if (members[key] !== undefined) this.#write(members[key]);
    }
  }

  #writeWhole(value: number): void {
    if (value >= 0 && value <= LARGEST_SMALL) this.#writeHead(SMALL, value);
    else {
      const distance = value - this.#last;
      this.#last = value;
      this.#writeHead(DISTANCE, (distance << 1) ^ (distance >> 31));
    }
  }

  #writeLiteral(value: unknown): void {
    let place = this.#literals.get(value);
    if (place === undefined) {
      place = this.#literals.size;
      this.#literals.set(value, place);
    }
    this.#writeHead(LITERAL, place);
  }

  /** As in JSON, a key whose value is undefined is left out. */
  #shapeOf(members: Record<string, unknown>): number {
    let path = this.#noKeys;
    for (const key in members) {
      if (members[key] === undefined) continue;
      let next = path.next.get(key);
      if (!next) {
        next = { next: new Map() };
        path.next.set(key, next);
      }
      path = next;
    }
    path.shape ??= this.#shapes.push(Object.keys(members).filter((key) => members[key] !== undefined)) - 1;
    return path.shape;
  }

  #writeHead(tag: number, count: number): void {
    if (this.#length + LONGEST_HEAD > this.#bytes.length) {
      // The room that is never written to takes no memory.
      const larger = Buffer.allocUnsafe(2 * this.#bytes.length);
      this.#bytes.copy(larger);
      this.#bytes = larger;
    }
    let byte = tag | ((count & 15) << 3);
    for (let rest = count >>> 4; rest > 0; rest >>>= 7) {
      this.#bytes[this.#length++] = byte | 128;
      byte = rest & 127;
    }
    this.#bytes[this.#length++] = byte;
  }
}

export class ListDecoder {
  readonly length: number;
  readonly #literals: unknown[];
  readonly #bytes: Buffer;
  #at = 0;
  #last = 0;

  constructor(readonly encoded: EncodedList) {
    this.length = encoded.starts.length / 4;
    this.#literals = encoded.literals;
    this.#bytes = encoded.items;
  }

  item(position: number): unknown {
    this.#at = this.encoded.starts.readUInt32LE(4 * position);
    this.#last = 0;
    return this.#next();
  }

  #next(): unknown {
    let byte = this.#bytes[this.#at++] as number;
    const tag = byte & 7;
    let count = (byte >> 3) & 15;
    for (let shift = 4; byte > 127; shift += 7) {
      byte = this.#bytes[this.#at++] as number;
      count |= (byte & 127) << shift;
    }
    if (tag === SMALL) return count;
    if (tag === LITERAL) return this.#literals[count];
    if (tag === OBJECT) return this.#object(count);
    if (tag === DISTANCE) {
      this.#last += (count >>> 1) ^ -(count & 1);
      return this.#last;
    }
    if (count === 0) return [];
    const members = new Array<unknown>(count);
    for (let at = 0; at < count; at++) members[at] = this.#next();
    return members;
  }

  #object(shape: number): object {
    let members: Record<string, unknown> = {};
    for (const key of this.encoded.shapes[shape] as string[]) {
      // A key may be a column's heading, and assigning to this one would set the prototype.
      if (key === '__proto__') members = { ...members, [key]: this.#next() };
      else members[key] = this.#next();
    }
    return members;
  }
}
