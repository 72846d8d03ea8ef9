const POSTING =
  /^([ \t]+(?:[*!] +)?)([^\s;#](?:[^\t\n;]*?[^\s;])?)(?:(\t[ \t]*| [ \t]+)([^\s;=@](?:[^\n;=@]*[^\s;=@])?))?(?=[ \t]*$|[ \t]*;|[ \t]+[=@])/m;
const DATE = /^\d[\d./-]+/;

/** The first posting in some lines of a ledger-cli journal, as it is written. */
export function postingIn(text: string): { account: string; gap: string; amount: string } | undefined {
  const [, , account, gap = '', amount = ''] = POSTING.exec(text) ?? [];
  return account === undefined ? undefined : { account, gap, amount };
}

export const dateIn = (text: string): string | undefined => DATE.exec(text)?.[0];

/**
 * The lines with another date, or with another account or amount in their first posting. Amounts that were aligned
 * stay so, or end where that of `alignedAs` does. A posting that left its amount to the entry's balance still does.
 */
export function withValues(
  text: string,
  values: { date?: string; account?: string; amount?: string },
  alignedAs = text,
): string {
  const model = postingIn(alignedAs);
  return text
    .replace(DATE, (date) => values.date || date)
    .replace(POSTING, (_, indent: string, old: string, gap?: string, written = '') => {
      const [account, amount] = [values.account || old, values.amount || written];
      if (!gap) return indent + account;
      const width = model?.gap ? (model.account + model.gap + model.amount).length : 0;
      const isAligned = /^ {3,}$/.test(gap);
      const spaces = isAligned ? ' '.repeat(Math.max(2, width - account.length - amount.length)) : gap;
      return indent + account + spaces + amount;
    });
}
