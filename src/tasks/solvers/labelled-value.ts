import { foldWords } from '../../model/folding.js';

const LINES_ABOVE = 2;
const COLUMN_SLACK = 12;
const CELL = /\S+(?: \S+)*/g;

const LABELS = {
  number: {
    wanted:
      /(invoice|facture|rechnung|factuur|factura|fattura|beleg|receipt|bill|document)\w*( (no|nr|n|num\w*|ref\w*|id))?$|^(no|nr|n|num\w*)$/,
    barred: /order|commande|bestell|customer|client|kunde|account/,
  },
  date: {
    wanted: /\b(\w*date|\w*datum|dated|issued|tax point|vom|le|du|fecha|data)\b/,
    barred:
      /due|echeance|fallig|order|commande|bestell|deliver|livraison|liefer|leistung|flight|start|end\b|period|print/,
  },
} as const;

/**
 * A second reading of a paper, from its plain text and apart from the extractor's: whether the printed value
 * stands after, or beneath, a label of its kind.
 */
export function standsUnderLabel(text: string, printed: string, kind: keyof typeof LABELS): boolean {
  const { wanted, barred } = LABELS[kind];
  const isLabel = (label: string): boolean => {
    const words = foldWords(label).join(' ');
    return wanted.test(words) && !barred.test(words);
  };
  const lines = text.split('\n');
  return lines.some((line, position) => {
    const column = line.indexOf(printed);
    if (column < 0) return false;
    if (isLabel(line.slice(0, column).match(CELL)?.at(-1) ?? '')) return true;
    const above = lines
      .slice(0, position)
      .filter((earlier) => earlier.trim())
      .slice(-LINES_ABOVE);
    return above
      .flatMap((earlier) => [...earlier.matchAll(CELL)])
      .some(
        ({ 0: cell, index }) =>
          index - COLUMN_SLACK <= column && column <= index + cell.length + COLUMN_SLACK / 2 && isLabel(cell),
      );
  });
}
