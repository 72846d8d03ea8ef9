/** Whether two words are the same but for at most one letter that was changed, lost or added. */
export function withinOneLetter(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  return a.slice(same + Number(a.length >= b.length)) === b.slice(same + Number(b.length >= a.length));
}
