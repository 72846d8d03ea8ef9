import { compareText, groupBy, unique } from '../../../model/collections.js';
import { type IsoDate, latest } from '../../../model/dates.js';
import type { Derivation } from '../../../model/derivation.js';
import type { MiningContext } from '../../../tasks/family.js';
import { runsOf, varied } from '../../../tasks/jobs/answer-table.js';
import { foldWords } from '../../../text/folding.js';
import { changesOf, segmentsOf, type Ticket, valueIn, valuesOf } from '../sources/tracker.js';
import { ticketFamily } from './job.js';

const FILE = 'changes.csv';
const COLUMNS = [
  { name: 'Ticket', type: 'text' },
  { name: 'Version', type: 'text' },
] as const;
const FIELDS = ['Fix version', 'Milestone'];
const TICKETS = 24;
const FEWEST_TICKETS = 5;
const VERSION = /(?<![\p{L}\d]|\d[.,])v?(\d+(?:\.\d+){1,2})(?![\p{L}\d]|[.,]\d)/gu;

/** A release's name in two parts. `Kiln 2.1.0` is number 2.1.0 of the line `kiln`. */
interface Version {
  line: string;
  number: string;
}

function versionOf(name: string): Version | undefined {
  const [match, another] = name.matchAll(VERSION);
  if (!match?.[1] || another) return undefined;
  return { line: foldWords(name.replace(match[0], ' ')).join(' '), number: match[1] };
}

export const releases = ticketFamily({
  id: 'tickets-releases',
  title: "Sort fixed tickets into the releases' lists of changes",
  needs: 'tickets with a fix version or a milestone that their comments name too',
  *make(tickets, context) {
    const released = new Map(
      context.evidence.records('release').map(({ record }) => [record.version.value, record.date.value]),
    );
    const names = unique([...released.keys(), ...tickets.flatMap(fixVersionsOf)]);
    for (const [line, ofLine] of groupBy(names, (name) => versionOf(name)?.line)) {
      const days = new Map(ofLine.map((name) => [versionOf(name)?.number ?? '', released.get(name)]));
      const settled = tickets
        .filter(({ opening, hasTwin }) => !hasTwin && context.isAskable(opening))
        .flatMap((ticket) => shipped(ticket, line, days, context) ?? [])
        .sort((a, b) => compareText(a.day, b.day));
      for (const run of runsOf(settled, TICKETS, FEWEST_TICKETS)) {
        const rows = varied(run).sort((a, b) => compareText(a.ticket.key, b.ticket.key));
        const day = latest(rows.map((row) => row.day));
        if (!day || rows.length < FEWEST_TICKETS) continue;
        const example = ofLine[0]?.replace(VERSION, 'N');
        yield {
          file: FILE,
          brief:
            `We are writing the lists of changes for the releases that are named like "${example}", where N is the version number. ` +
            `${FILE} lists tickets whose fix version is missing from the tracker. Work out which of those releases ` +
            'each was fixed for, going by what those who merged or verified the fix wrote. Under Version, give only its number, in as many parts as the releases have, with no name or suffix.',
          columns: COLUMNS,
          rows,
          tickets: rows.map(({ ticket }) => ticket),
          day,
          concealed: segmentsOf(
            run.flatMap(({ ticket }) => FIELDS.flatMap((field) => changesOf(ticket, field))),
          ),
        };
      }
    }
  },
});

const fixVersionsOf = (ticket: Ticket): string[] =>
  FIELDS.flatMap((field) => valuesOf(ticket, field)).map(valueIn);

/**
 * A ticket's row, if its comments name the one release of this line that people recorded, and no other that could hold
 * the fix. One that came out before the ticket was opened could not, so the comments may name any number of those.
 */
function shipped(
  ticket: Ticket,
  line: string,
  days: ReadonlyMap<string, IsoDate | undefined>,
  context: MiningContext,
) {
  const [recorded, another] = fixVersionsOf(ticket).flatMap((name) => {
    const version = versionOf(name);
    return version?.line === line ? version.number : [];
  });
  if (!recorded || another) return undefined;
  const mentions = ticket.comments.flatMap(({ record, row = '' }) =>
    [...(record.text?.value ?? '').matchAll(VERSION)].flatMap(([, number = '']) =>
      days.has(number) && (days.get(number) ?? ticket.opened) >= ticket.opened
        ? [{ number, segment: row }]
        : [],
    ),
  );
  const mention = mentions.at(-1);
  const named = unique(mentions.map(({ number }) => number)).length === 1 ? mention : undefined;
  if (!context.witnessed(named, ({ number }) => number === recorded)) return undefined;
  const derivation: Derivation = { op: 'quote', segment: named.segment, text: named.number, as: 'text' };
  const day = latest(ticket.comments.map(({ knownAt }) => knownAt)) ?? ticket.opened;
  return { ticket, day, given: [ticket.key], answers: [{ value: recorded, derivation }] };
}
