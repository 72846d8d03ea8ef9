import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareText, unique } from '../../model/collections.js';
import { earliest } from '../../model/dates.js';
import { InputError, RightsError } from '../../model/errors.js';
import { derivedId } from '../../model/ids.js';
import type { Split } from '../../model/linkage.js';
import type { HalfSummary } from '../../tasks/summary.js';
import { assertSigned, assertUnchanged, type Manifest, readManifest, type Terms } from '../manifest.js';
import { assertUnexpired, USE_OF } from '../open.js';
import { REPORT_FILES } from '../report/index.js';
import { reportSchema } from '../report/schema.js';

/** One estate's pack. */
export interface Member {
  id: string;
  pack: string;
  manifest: Manifest;
  /** Those with a task. No other is taken, so an estate that is held out whole lends nothing to training. */
  halves: HalfSummary[];
}

/** In the order of their ids, so that the order of the arguments changes no byte. */
export function readMembers(packs: readonly string[]): Member[] {
  if (packs.length < 2) throw new InputError('Give two or more packs to combine.');
  const members = packs.map(readMember).sort((a, b) => compareText(a.id, b.id));
  const twice = members.find(({ id }, at) => members[at - 1]?.id === id);
  if (twice)
    throw new InputError(`${twice.pack} is of the same estate as another of the packs. Give each once.`);
  return members;
}

function readMember(pack: string): Member {
  const manifest = readManifest(pack);
  const { signer } = assertSigned(pack, manifest);
  if (manifest.estates) throw new InputError(`${pack} is already combined. Give its estates' own packs.`);
  assertUnexpired(manifest, pack);
  assertUnchanged(pack, Object.entries(manifest.files));
  const report = reportSchema.safeParse(JSON.parse(readFileSync(join(pack, REPORT_FILES.json), 'utf8')));
  if (!report.success) throw new InputError(`${pack} has no batch report. Give a pack that "build" wrote.`);
  const halves = report.data.halves.filter(({ tasks }) => tasks > 0);
  if (halves.length === 0) throw new InputError(`${pack} has no task. Leave it out.`);
  return { id: derivedId('estate', signer, manifest.rights_id), pack, manifest, halves };
}

export function membersOf(split: Split, members: readonly Member[]): Member[] {
  return members.filter(({ halves }) => halves.some((half) => half.split === split));
}

/** What every estate allows. A half holds only estates that allow its use, so it needs no one else's leave. */
export function sharedTerms(members: readonly Member[], splits: readonly Split[]): Terms {
  const all = members.map(({ manifest }) => manifest);
  const inAll = (lists: string[][]): string[] =>
    unique(lists.flat()).filter((entry) => lists.every((list) => list.includes(entry)));
  const named = all.map(({ recipients }) => recipients).filter((list) => list.length > 0);
  const recipients = inAll(named);
  if (named.length > 0 && recipients.length === 0)
    throw new RightsError(
      'No recipient is named by all of these packs, so nobody could be given them as one.',
    );
  const otherUses = inAll(all.map(({ uses }) => uses)).filter((use) => !Object.values(USE_OF).includes(use));
  return {
    rights_id: derivedId('rights', ...all.map(({ rights_id }) => rights_id)),
    uses: [...splits.map((split) => USE_OF[split]), ...otherUses],
    recipients,
    expires: earliest(all.map(({ expires }) => expires)),
  };
}
