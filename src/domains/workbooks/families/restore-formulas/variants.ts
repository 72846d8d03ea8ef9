import {
  areaOf,
  type Coordinate,
  nodesOf,
  type Reference,
  type Tree,
} from '../../../../../verifiers/formulas/syntax.js';
import { cornerOf, type Place, sizeOf } from '../../../../model/areas.js';

/** The formula with one of its parts exchanged, in each way that `change` offers. */
export function variantsOf(tree: Tree, change: (part: Tree) => Tree[]): Tree[] {
  const exchanged = (node: Tree, old: Tree, other: Tree): Tree => {
    if (node === old) return other;
    return 'parts' in node ? { ...node, parts: node.parts.map((part) => exchanged(part, old, other)) } : node;
  };
  return nodesOf(tree).flatMap((part) => change(part).map((other) => exchanged(tree, part, other)));
}

const moved = (coordinate: Coordinate, by: number): Coordinate => ({ ...coordinate, at: coordinate.at + by });

/** A range with one row or column more (1) or less (-1) at either end of its length. */
export function resized(part: Tree, place: Place, by: 1 | -1): Tree[] {
  if (part.kind !== 'reference') return [];
  const area = areaOf(part, place);
  if (sizeOf(area) === 1) return [];
  const [first, last] = area.bottom > area.top ? (['top', 'bottom'] as const) : (['left', 'right'] as const);
  return [
    { ...part, [last]: moved(part[last], by) },
    ...(area[first] >= by ? [{ ...part, [first]: moved(part[first], -by) }] : []),
  ];
}

/** A reference, fixed where `like` is, that means `target` when it stands in `place`. */
export function pointedAt(like: Reference, place: Place, target: Place): Reference {
  const now = cornerOf(areaOf(like, place));
  const [row, column] = [moved(like.top, target.row - now.row), moved(like.left, target.column - now.column)];
  return {
    kind: 'reference',
    ...(target.table !== place.table && { table: target.table }),
    top: row,
    left: column,
    bottom: row,
    right: column,
  };
}

/** Each branch of an IF, or each side of a MIN or MAX of two values, on its own. */
export function branchesOf(part: Tree): Tree[] {
  if (part.kind !== 'call') return [];
  if (part.name === 'IF') return part.parts.slice(1);
  const isChoice = (part.name === 'MIN' || part.name === 'MAX') && part.parts.length === 2;
  return isChoice || part.name === 'ABS' ? part.parts : [];
}

/** A reference whose `$` signs were forgotten. */
export function unfixed(part: Tree, { row, column }: Place): Tree[] {
  if (part.kind !== 'reference' || !(part.top.fixed || part.left.fixed)) return [];
  const loose = ({ at, fixed }: Coordinate, own: number): Coordinate => ({
    at: fixed ? at - own : at,
    fixed: false,
  });
  const [top, bottom] = [loose(part.top, row), loose(part.bottom, row)];
  return [{ ...part, top, bottom, left: loose(part.left, column), right: loose(part.right, column) }];
}

const ALIKE = [
  ['+', '-', '*', '/'],
  ['SUM', 'AVERAGE', 'MIN', 'MAX', 'COUNT'],
  ['>', '>=', '<', '<='],
];

/** What a reader might write in place of one step: the step left out, or another of its sort. */
export function misreadings(part: Tree): Tree[] {
  if (!('parts' in part)) return [];
  const others = ALIKE.find((names) => names.includes(part.name))?.filter((name) => name !== part.name) ?? [];
  const isSign = part.kind === 'operator' && part.parts.length === 1;
  const shorter =
    part.parts.length > 1 && part.name === 'SUM'
      ? part.parts.map((_, at) => part.parts.toSpliced(at, 1))
      : [];
  return [
    ...part.parts.filter((inner) => inner.kind !== 'literal'),
    ...(isSign ? [] : others.map((name) => ({ ...part, name }))),
    ...shorter.map((parts) => ({ ...part, parts })),
  ];
}
