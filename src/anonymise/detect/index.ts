import { addressLines } from './address-lines.js';
import { addresses } from './addresses.js';
import { capitalisedInSentence, listedFirms } from './capitals.js';
import { caseNumbers } from './case-numbers.js';
import { internetAddresses, phoneNumbers } from './contacts.js';
import { correspondents } from './correspondents.js';
import { withEdges } from './edges.js';
import { firms } from './firms.js';
import { handles } from './handles.js';
import { idFields, transactionCodes } from './id-fields.js';
import { ibans, numberedIdentifiers, unexplainedNumbers } from './identifiers.js';
import { columns, elements, keyedIdentifiers, labelledParties } from './labelled.js';
import { addressedNames, mailboxes, quotedHeaders } from './letters.js';
import { locations } from './locations.js';
import { chatNames, lowerCaseNames } from './lower-case.js';
import { machineIds } from './machine-ids.js';
import { hasMark, markRange } from './marks.js';
import { partyFields } from './party-fields.js';
import { payees } from './payees.js';
import { people } from './people.js';
import { plainNames } from './plain-names.js';
import { recordFields } from './records.js';
import { runsOf } from './runs.js';
import { blocksOf, type Finding, type Recogniser, type Scene, type SceneBlock, ZONE } from './scene.js';
import { timeZones } from './time-zones.js';
import { unknownNames } from './unknown.js';

const IN_RUNS = [people, firms, listedFirms, unknownNames, capitalisedInSentence, plainNames];

function capitalisedNames(scene: SceneBlock): Finding[] {
  const found: Finding[] = [];
  for (const run of runsOf(scene))
    for (const recognise of IN_RUNS)
      for (const finding of recognise(scene, run)) found.push(...withEdges(scene, finding));
  return found;
}

const RECOGNISERS: Recogniser[] = [
  mailboxes,
  recordFields,
  payees,
  columns,
  partyFields,
  elements,
  keyedIdentifiers,
  internetAddresses,
  handles,
  idFields,
  machineIds,
  caseNumbers,
  ibans,
  numberedIdentifiers,
  phoneNumbers,
  { inBlock: unexplainedNumbers },
  addresses,
  addressLines,
  locations,
  quotedHeaders,
  addressedNames,
  correspondents,
  labelledParties,
  { inBlock: capitalisedNames },
  chatNames,
  { inBlock: lowerCaseNames },
];

export const NAME_TYPES: ReadonlySet<string> = new Set(['PERSON', 'ORG', 'NAME', 'PLACE']);

/** A match by pattern alone is dropped where the document's structure shows an amount, a date or an account's code. */
function mayStand({ text, zones }: Scene, finding: Finding): boolean {
  // Digits inside a postcode are no amount, whatever extraction made of them.
  if (
    finding.type === 'ADDRESS' &&
    /[A-Z]\d\d?\s+\d[A-Z\d][A-Z]$/.test(text.slice(finding.start, finding.end))
  )
    return true;
  // No amount is written like these phone numbers, so they count even in a column of numbers.
  if (
    finding.type === 'PHONE' &&
    /^(?:1[ .-])?(?:\(\d{3}\)[ -]?|\d{3}-)\d{3}-\d{4}$|^0\d{2,4}\s+\d{3,4}\s*\d{3,4}$/.test(
      text.slice(finding.start, finding.end),
    )
  )
    return true;
  if (finding.vouched || NAME_TYPES.has(finding.type) || finding.type === 'BIRTH_DATE') return true;
  return !hasMark(zones, ZONE.figure, finding) && !hasMark(zones, ZONE.code, finding);
}

/** Finds the identifiers in one text, without the estate's lexicon. Findings may overlap. */
export function detect(scene: Scene): Finding[] {
  const namesNobody = new Uint8Array(scene.text.length);
  for (const { start, end } of [...timeZones(scene.text), ...transactionCodes(scene)])
    markRange(namesNobody, 1, start, end);
  const lists = RECOGNISERS.map((recogniser) => ({ recogniser, found: [] as Finding[] }));
  const keep = (findings: Iterable<Finding>, found: Finding[]): void => {
    for (const finding of findings)
      if (mayStand(scene, finding) && hasMark(namesNobody, 0, finding)) found.push(finding);
  };
  for (const { recogniser, found } of lists)
    if (typeof recogniser === 'function') keep(recogniser(scene), found);
  for (const block of blocksOf(scene))
    for (const { recogniser, found } of lists)
      if (typeof recogniser !== 'function') keep(recogniser.inBlock(block), found);
  return ([] as Finding[]).concat(...lists.map(({ found }) => found));
}
