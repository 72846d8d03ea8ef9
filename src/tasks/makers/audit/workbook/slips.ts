import { parseA1Ref, stringifyA1Ref, tokenize } from '@borgar/fx';

type Token = { type: string; value: string };

/** The ways in which one token of a formula may have been written wrongly. `before` is the token before it. */
type Slip = (token: Token, before: Token | undefined) => (string | undefined)[];

/** A reference with its sides moved, if it is one and stays on the sheet. */
function shifted(
  { type, value }: Token,
  by: (height: number, width: number) => number[][],
): (string | undefined)[] {
  const reference = type === 'range' ? parseA1Ref(value) : undefined;
  if (!reference || !('range' in reference)) return [];
  const { top, left, bottom, right } = reference.range;
  if (
    typeof top !== 'number' ||
    typeof left !== 'number' ||
    typeof bottom !== 'number' ||
    typeof right !== 'number'
  )
    return [];
  return by(bottom - top + 1, right - left + 1).map(([above = 0, before = 0, below = 0, after = 0]) => {
    const range = {
      ...reference.range,
      top: top + above,
      left: left + before,
      bottom: bottom + below,
      right: right + after,
    };
    return range.top < 0 || range.left < 0 ? undefined : stringifyA1Ref({ range });
  });
}

export const FORMULA_SLIPS = {
  'short-range': (token) =>
    shifted(token, (height, width) => {
      if (height > 2)
        return [
          [0, 0, -1, 0],
          [1, 0, 0, 0],
        ];
      return width > 2
        ? [
            [0, 0, 0, -1],
            [0, 1, 0, 0],
          ]
        : [];
    }),
  'wrong-column': (token) =>
    shifted(token, (_, width) =>
      width > 1
        ? []
        : [
            [0, 1, 0, 1],
            [0, -1, 0, -1],
          ],
    ),
  'wrong-row': (token) =>
    shifted(token, (height) =>
      height > 1
        ? []
        : [
            [1, 0, 1, 0],
            [-1, 0, -1, 0],
          ],
    ),
  'wrong-sign': ({ type, value }, before) => {
    const isBetween = type === 'operator' && before && (before.type !== 'operator' || before.value === ')');
    return isBetween && /^[+-]$/.test(value) ? [value === '+' ? '-' : '+'] : [];
  },
  'wrong-rate': ({ type, value }, before) => {
    // After a comma a number is an argument, such as how many places to round to.
    if (type !== 'number' || before?.value === ',' || value.length < 2) return [];
    return [1, -1].map((step) =>
      value.replace(/[1-9](?=0*$)/, (digit) => String(((Number(digit) + step + 8) % 9) + 1)),
    );
  },
} satisfies Record<string, Slip>;

/**
 * Every way to make one kind of slip in a formula, in the formula's own spelling. Copies of a formula give their ways
 * in the same order.
 */
export function slipsIn(formula: string, kind: keyof typeof FORMULA_SLIPS): (string | undefined)[] {
  const tokens: Token[] = tokenize(formula, { mergeRefs: false, negativeNumbers: false });
  const merged = tokens.reduce<Token[]>((all, token) => {
    const [first, colon] = all.slice(-2);
    if (token.type !== 'range' || first?.type !== 'range' || colon?.value !== ':') all.push(token);
    else all.splice(-2, 2, { type: 'range', value: `${first.value}:${token.value}` });
    return all;
  }, []);
  return merged.flatMap((token, at) =>
    FORMULA_SLIPS[kind](token, merged[at - 1]).map(
      (wrong) => wrong && merged.map(({ value }, other) => (other === at ? wrong : value)).join(''),
    ),
  );
}
