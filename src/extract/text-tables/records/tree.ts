import type { Cell, TextRange } from '../../../model/content.js';

/** JSON, YAML, XML and lines of pairs all become this, with the place of each key and value. */
export type Node = Value | Mapping | List;

export interface Value extends Omit<Cell, 'column'> {
  kind: 'value';
}

export interface Member {
  key: TextRange;
  value: Node;
}

export interface Mapping extends TextRange {
  kind: 'mapping';
  members: Member[];
}

export interface List extends TextRange {
  kind: 'list';
  items: Node[];
}

/** Far deeper than any record. The walks over a tree recurse. */
export const DEEPEST = 40;
