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
import { lowerCaseNames } from './lower-case.js';
import { machineIds } from './machine-ids.js';
import { partyFields } from './party-fields.js';
import { payees } from './payees.js';
import { people } from './people.js';
import { plainNames } from './plain-names.js';
import { recordFields } from './records.js';
import { runsOf } from './runs.js';
import { type Finding, type Recogniser, type Scene, ZONE } from './scene.js';
import { timeZones } from './time-zones.js';
import { unknownNames } from './unknown.js';

function* capitalisedNames(scene: Scene): Generator<Finding> {
  for (const run of runsOf(scene)) {
    for (const recognise of [people, firms, listedFirms, unknownNames, capitalisedInSentence, plainNames]) {
      for (const finding of recognise(scene, run)) yield* withEdges(scene, finding);
    }
  }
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
  unexplainedNumbers,
  addresses,
  addressLines,
  locations,
  quotedHeaders,
  addressedNames,
  correspondents,
  labelledParties,
  capitalisedNames,
  lowerCaseNames,
];

export const NAME_TYPES: ReadonlySet<string> = new Set(['PERSON', 'ORG', 'NAME', 'PLACE']);

/** Looks alone never outweigh a structure which says that this is an amount, a date or an account's code. */
function mayStand({ text, zones }: Scene, finding: Finding): boolean {
  // Digits inside a postcode are no amount, whatever extraction made of them.
  if (
    finding.type === 'ADDRESS' &&
    /[A-Z]\d\d?\s+\d[A-Z\d][A-Z]$/.test(text.slice(finding.start, finding.end))
  )
    return true;
  // No amount is written so, even in a column of numbers.
  if (
    finding.type === 'PHONE' &&
    /^(?:1[ .-])?(?:\(\d{3}\)[ -]?|\d{3}-)\d{3}-\d{4}$|^0\d{2,4}\s+\d{3,4}\s*\d{3,4}$/.test(
      text.slice(finding.start, finding.end),
    )
  )
    return true;
  if (finding.vouched || NAME_TYPES.has(finding.type) || finding.type === 'BIRTH_DATE') return true;
  return !zones
    .subarray(finding.start, finding.end)
    .some((zone) => zone === ZONE.figure || zone === ZONE.code);
}

/** All that one text shows by itself. Findings may overlap. */
export function detect(scene: Scene): Finding[] {
  const namesNobody = new Uint8Array(scene.text.length);
  for (const { start, end } of [...timeZones(scene.text), ...transactionCodes(scene)])
    namesNobody.fill(1, start, end);
  return RECOGNISERS.flatMap((recognise) => [...recognise(scene)]).filter(
    (finding) => mayStand(scene, finding) && namesNobody.subarray(finding.start, finding.end).includes(0),
  );
}
