const IN_ORDER = [
  'january february march april may june july august september october november december',
  'janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre',
  'januar februar marz april mai juni juli august september oktober november dezember',
];

/** As `foldWords` gives them. */
export const MONTH_NAMES: readonly string[] = IN_ORDER.flatMap((names) => names.split(' '));

/** From 1, for a folded name or its first three or four letters. */
export function monthNamed(word: string): number | undefined {
  const isShort = word.length === 3 || word.length === 4;
  const at = MONTH_NAMES.findIndex((name) => name === word || (isShort && name.startsWith(word)));
  return at < 0 ? undefined : (at % 12) + 1;
}
