import {
  FORMAT_CODES,
  ListCounter,
  type ListLevel,
  type NumberedList,
  patternOf,
} from '../markup/numbering.js';

const [DEFINITION_SIZE, LEVEL_SIZE, USE_SIZE] = [28, 28, 16];
const LEVELS = 9;
const [ONE_LEVEL, LEGAL, NO_RESTART, NEW_START, NEW_FORMAT] = [0x1, 0x4, 0x8, 0x10, 0x20];

/** A DOC file's lists, from 1 as its paragraphs name them. Each buffer runs on to the end of the table stream. */
export function listsOf(definitions: Buffer, uses: Buffer): (NumberedList | undefined)[] {
  const byId = new Map<number, Omit<NumberedList, 'restarts'>>();
  const count = definitions.readUInt16LE(0);
  const stored = new LevelReader(definitions, 2 + count * DEFINITION_SIZE);
  for (let index = 0; index < count; index++) {
    const definition = definitions.subarray(2 + index * DEFINITION_SIZE);
    const levels = Array.from({ length: definition.readUInt8(26) & ONE_LEVEL ? 1 : LEVELS }, () =>
      stored.next(),
    );
    byId.set(definition.readUInt32LE(0), { levels, counter: new ListCounter() });
  }
  const lists: (NumberedList | undefined)[] = [undefined];
  const overrides = new LevelReader(uses, 4 + uses.readUInt32LE(0) * USE_SIZE);
  for (let index = 0; index < uses.readUInt32LE(0); index++) {
    const use = uses.subarray(4 + index * USE_SIZE);
    const definition = byId.get(use.readUInt32LE(0));
    const [levels, restarts] = [[...(definition?.levels ?? [])], new Map<number, number>()];
    overrides.take(4);
    for (let left = use.readUInt8(12); left > 0; left--) {
      const override = overrides.take(8);
      const flags = override.readUInt8(4);
      const level = flags & NEW_FORMAT ? overrides.next() : levels[flags & 0xf];
      const start =
        (flags & NEW_FORMAT) === 0 && flags & NEW_START ? override.readInt32LE(0) : (level?.start ?? 1);
      levels[flags & 0xf] = level && { ...level, start };
      if (flags & NEW_START) restarts.set(flags & 0xf, start);
    }
    lists.push(definition && { levels, restarts, counter: definition.counter });
  }
  return lists;
}

class LevelReader {
  constructor(
    private readonly bytes: Buffer,
    private at: number,
  ) {}

  take(length: number): Buffer {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  next(): ListLevel {
    const level = this.take(LEVEL_SIZE);
    const flags = level.readUInt8(5);
    this.take(level.readUInt8(24) + level.readUInt8(25));
    return {
      start: level.readInt32LE(0),
      format: FORMAT_CODES.get(String(level[4])) ?? 'decimal',
      pattern: patternOf(this.take(2 * this.take(2).readUInt16LE(0)).toString('utf16le')),
      legal: (flags & LEGAL) !== 0,
      ...(flags & NO_RESTART && { restartsAfter: level.readUInt8(26) }),
    };
  }
}
