/** Whether OCR could have made the one of the other: they differ in no more than a third of their characters. */
export function isMisreading(read: string, typed: string): boolean {
  let row = Array.from({ length: typed.length + 1 }, (_, at) => at);
  for (let down = 0; down < read.length; down++) {
    const next = [down + 1];
    for (let at = 0; at < typed.length; at++) {
      const swapped = (row[at] ?? 0) + Number(read[down] !== typed[at]);
      next.push(Math.min(swapped, (row[at + 1] ?? 0) + 1, (next[at] ?? 0) + 1));
    }
    row = next;
  }
  return (row.at(-1) ?? 0) <= Math.max(1, Math.max(read.length, typed.length) / 3);
}
