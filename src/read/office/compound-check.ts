import { Unreadable } from '../reader.js';

const LAST_REGULAR = 0xfffffffa;
const ENTRY_BYTES = 128;

/**
 * The libraries follow a compound file's sector chains and directory without question: a loop makes
 * them run out of memory, and a cut file reads as a shorter one. Both are refused here first. [MS-CFB]
 */
export function checkCompound(file: Buffer): void {
  if (file.length < 1024 || ![9, 12].includes(file.readUInt16LE(30))) throw damaged();
  const size = 1 << file.readUInt16LE(30);
  const sector = (index: number): Buffer => {
    if ((index + 1) * size >= file.length) throw damaged();
    return file.subarray((index + 1) * size, (index + 2) * size);
  };

  const tableSectors = numbers(file.subarray(76, 512));
  const seen = new Set<number>();
  for (let next = file.readUInt32LE(68); next < LAST_REGULAR && file.readUInt32LE(72) > 0; ) {
    if (seen.has(next)) throw damaged();
    seen.add(next);
    tableSectors.push(...numbers(sector(next)));
    next = tableSectors.pop() ?? LAST_REGULAR;
  }
  const table = tableSectors.slice(0, file.readUInt32LE(44)).flatMap((index) => numbers(sector(index)));
  const follow = chainFollower(table);
  const stream = (start: number): Buffer => Buffer.concat(follow(start).map(sector));
  const directory = stream(file.readUInt32LE(48));
  const followSmall = chainFollower(file.readUInt32LE(64) > 0 ? numbers(stream(file.readUInt32LE(60))) : []);

  const visited = new Set<number>();
  for (const waiting = [0]; waiting.length > 0; ) {
    const index = waiting.pop() ?? 0;
    const entry = directory.subarray(index * ENTRY_BYTES, (index + 1) * ENTRY_BYTES);
    if (visited.has(index) || entry.length < ENTRY_BYTES) throw damaged();
    visited.add(index);
    waiting.push(
      ...numbers(entry.subarray(index === 0 ? 76 : 68, 80)).filter((related) => related < LAST_REGULAR),
    );
    const [start, length] = [entry.readUInt32LE(116), entry.readUInt32LE(120)];
    const isFolder = entry[66] === 1;
    if (isFolder || length === 0) continue;
    const held =
      index > 0 && length < 4096
        ? followSmall(start).length * 64
        : follow(start).reduce((total, at) => total + sector(at).length, 0);
    // Writers often misstate the size of the root's own stream.
    if (held < length && index > 0) throw damaged();
  }
}

/** No sector may be in two chains, or twice in one. */
function chainFollower(table: number[]): (start: number) => number[] {
  const used = new Uint8Array(table.length);
  return (start) => {
    const chain: number[] = [];
    for (let at = start; at < LAST_REGULAR; at = table[at] ?? LAST_REGULAR) {
      if (used[at] !== 0) throw damaged();
      used[at] = 1;
      chain.push(at);
    }
    return chain;
  };
}

function numbers(bytes: Buffer): number[] {
  return Array.from({ length: bytes.length >> 2 }, (_, at) => bytes.readUInt32LE(4 * at));
}

function damaged(): Unreadable {
  return new Unreadable(
    'The file is damaged or cut short: its inner directory does not match its content. Copy it again, or open it and save a new copy.',
  );
}
