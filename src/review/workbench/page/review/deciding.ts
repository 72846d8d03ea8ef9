import type { Decision } from '../../../../workspace/review-decisions.js';
import type { Decided } from '../../../../workspace/review-store.js';
import { del, post, reloadAll } from '../api.js';
import { needReviewer, refreshStatus } from '../status.js';
import { attempt, toast } from '../toast.js';

export const TYPE_NAMES: Record<string, string> = {
  PERSON: 'Person',
  ORG: 'Organisation',
  PLACE: 'Place',
  ADDRESS: 'Address',
  ID_NUMBER: 'Number',
  NAME: 'Other name',
};

/** What this page has decided since it was loaded, for the undo key. */
const made = new Map<number, Decided>();

export function typeName(type = 'NAME'): string {
  return TYPE_NAMES[type] ?? type.charAt(0) + type.slice(1).toLowerCase().replaceAll('_', ' ');
}

export function inWords(decision: Decision): string {
  switch (decision.kind) {
    case 'name':
      return `Replace “${decision.text}” (${typeName(decision.type).toLowerCase()}${decision.anyCase ? '' : ', only with a capital'})`;
    case 'sealed':
      return 'Replace a name that has since been withdrawn';
    case 'harmless':
      return `“${decision.text}” is harmless`;
    case 'release':
      return `Release “${decision.text}”, a false hit`;
    case 'keep':
      return `Keep replacing “${decision.text}”`;
    case 'merge':
      return `“${decision.text}” is the same as “${decision.into}”`;
    case 'withhold':
      return 'Withhold the document, its copies and its thread';
    case 'read':
      return 'Read through';
    case 'file':
      return `Read ${decision.path} as described${decision.facts.kind ? ` (${decision.facts.kind.replaceAll('_', ' ')})` : ''}`;
    case 'sample':
      return decision.missed
        ? 'Sampled passage: something was missed'
        : 'Sampled passage: nothing was missed';
    case 'values': {
      const changes = decision.corrected.map((name) => `${name} is ${decision.values[name] ?? 'not there'}`);
      return changes.length > 0 ? `Corrected: ${changes.join(', ')}` : 'Values confirmed';
    }
    case 'link':
      return decision.accepted.length > 0 ? 'Link confirmed' : 'No candidate is the right link';
  }
}

async function changed(message: string): Promise<void> {
  toast(message);
  reloadAll();
  await refreshStatus();
}

/** Throws if the server refuses, so that a form can show why. Gives nothing if the reviewer will not say who they are. */
export async function submit<Reply extends Decided>(path: string, body: unknown): Promise<Reply | undefined> {
  if (!(await needReviewer())) return undefined;
  const decided = await post<Reply>(path, body);
  made.set(decided.id, decided);
  void changed(`${inWords(decided.decision)}. Press u to undo.`);
  return decided;
}

export function decide(decision: Decision): Promise<Decided | undefined> {
  return attempt(() => submit('decisions', decision));
}

/** Gives whether a decision was undone. */
export async function undo(decided: Decided | undefined = [...made.values()].at(-1)): Promise<boolean> {
  if (!decided) {
    toast('Nothing to undo here. Earlier decisions are under Decisions.');
    return false;
  }
  const isUndone = (await attempt(() => del(`decisions/${decided.id}`))) !== undefined;
  made.delete(decided.id);
  if (isUndone) await changed(`Undone: ${inWords(decided.decision)}.`);
  return isUndone;
}
