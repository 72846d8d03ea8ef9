import { termKey } from '../../anonymise/review/terms.js';
import type { Decision } from '../../workspace/review-decisions.js';

/** What a decision is about. Decisions with one slot overrule each other. It is stored, so it may never change. */
export function slotOf(decision: Decision): string {
  switch (decision.kind) {
    case 'name':
    case 'release':
      return `term:${termKey(decision.text)}`;
    case 'harmless':
      return `standing:${termKey(decision.text)}`;
    case 'keep':
      return `replaced:${termKey(decision.text)}`;
    case 'merge':
      return `merge:${termKey(decision.text)}`;
    case 'sealed':
      return `sealed:${decision.words.join(' ')}`;
    case 'withhold':
    case 'read':
      return `${decision.kind}:${decision.hash}`;
    case 'file':
      return `file:${decision.path}`;
    case 'sample':
      return `sample:${decision.passage}`;
    case 'values':
      return valuesSlot(decision.hash, decision.record);
    case 'link':
      return linkSlot(decision.type, decision.from, decision.facts);
  }
}

export function valuesSlot(hash: string, record: number): string {
  return `values:${hash}:${record}`;
}

export function linkSlot(type: string, from: string, facts: string): string {
  return `link:${type}:${from}:${facts}`;
}
