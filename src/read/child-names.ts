const LONGEST_SEGMENT = 200;

/** One path segment: no separators, no control or direction characters, and never `.` or `..`. */
export function safeSegment(name: string): string {
  const plain = name
    .normalize('NFC')
    .replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, ' ')
    .replace(/[/\\]/g, '_')
    .trim();
  return /^\.*$/.test(plain) ? '' : [...plain].slice(-LONGEST_SEGMENT).join('');
}

/** Gives each child a path under its parent's that nothing else in the file has, even ignoring case. */
export function createNamer(): (parent: string, name: string) => string {
  const taken = new Set<string>();
  const lastCopy = new Map<string, number>();
  return (parent, name) => {
    const own = name.split(/[/\\]/).map(safeSegment).filter(Boolean).join('/') || 'unnamed';
    const path = parent ? `${parent}/${own}` : own;
    let copy = lastCopy.get(path) ?? 1;
    let candidate = path;
    while (taken.has(candidate.toLowerCase())) {
      copy += 1;
      candidate = path.replace(/(\.[^./]+)?$/, ` (${copy})$1`);
    }
    lastCopy.set(path, copy);
    taken.add(candidate.toLowerCase());
    return candidate;
  };
}
