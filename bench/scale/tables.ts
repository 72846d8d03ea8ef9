export function printTable(rows: string[][]): void {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]): string =>
    row.map((cell, at) => (at ? cell.padStart(widths[at] ?? 0) : cell.padEnd(widths[at] ?? 0))).join('  ');
  console.log(`\n${rows.map(line).join('\n')}`);
}

export function target(name: string, value: number, bound: 'at most' | 'at least', limit: number): string[] {
  const met = bound === 'at most' ? value <= limit : value >= limit;
  return [name, value.toFixed(2), `${bound} ${limit}`, met ? 'met' : 'MISSED'];
}
