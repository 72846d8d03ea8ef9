import { posix } from 'node:path';

/** Where two documents come to one path, the later one is numbered, as a file manager would. */
export function uniquePaths(): (path: string) => string {
  const lastNumber = new Map<string, number>();
  return (path) => {
    const extension = posix.extname(path);
    const stem = path.slice(0, path.length - extension.length);
    let number = lastNumber.get(path) ?? 1;
    let free = path;
    while (lastNumber.has(free)) free = `${stem} (${++number})${extension}`;
    lastNumber.set(free, 1).set(path, number);
    return free;
  };
}
