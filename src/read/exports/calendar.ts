import type { IcsDateObject, IcsEvent } from 'ts-ics';
import { groupBy } from '../../model/collections.js';
import { decodeText, headText } from '../../text/encodings.js';
import type { Reader } from '../reader.js';
import { byTime, dayOf, type Moment, momentAt, present, type User } from './items.js';
import { holding } from './rendered.js';
import { Transcript } from './transcript.js';
import { Users } from './users.js';

const DAY = 86_400_000;

/** The time on the organiser's clock, so that no table of zones and no machine's zone counts. */
function onClock({ date, type, local }: IcsDateObject): Moment {
  const at = momentAt((local?.date ?? date).getTime());
  return type === 'DATE' ? { ...at, shown: dayOf(at) } : at;
}

/** An iCalendar file, as a document for each month. */
export const calendarReader: Reader = {
  format: 'ics',
  accepts: (bytes) => /^\s*BEGIN:VCALENDAR/i.test(headText(bytes, 256)),
  async read(bytes) {
    // A space before a folded line's break belongs to its value. Any other at a line's end was added by an editor.
    const text = decodeText(bytes)
      .replace(/(?<![ \t])[ \t]+$(?!\n[ \t])/gm, '')
      // A property's name may be in any case, but the parser knows only capitals.
      .replace(/^[a-z-]+(?=[;:])/gim, (name) => name.toUpperCase());
    const { convertIcsCalendar } = await import('ts-ics');
    const all = text
      .split(/(?=^BEGIN:VCALENDAR)/m)
      .flatMap((one) => convertIcsCalendar(undefined, one).events ?? []);
    const people = all.flatMap(({ organizer, attendees = [] }) => [organizer ?? [], attendees].flat());
    const users = new Users(
      people.map(({ name, email }): User => ({ is: 'user', id: email, names: [name], email })),
    );
    // Colleagues saw a private event only as busy time.
    const events = all
      .filter(
        (event) => Number.isFinite(event.start?.date.getTime()) && (event.class ?? 'PUBLIC') === 'PUBLIC',
      )
      .map((event) => ({ event, at: onClock(event.start) }))
      .sort(byTime);
    const months = [...groupBy(events, ({ at }) => at.shown.slice(0, 7))].map(([name, month]) => {
      const transcript = new Transcript(users);
      for (const { event, at } of month) write(transcript, event, at);
      return { name, reading: transcript.finish('ics') };
    });
    const isCut = !/END:VCALENDAR\s*$/i.test(text.slice(-200));
    const partial = isCut
      ? 'The calendar ends before END:VCALENDAR, so it was cut short. Export it again.'
      : undefined;
    return holding(
      months,
      { format: 'ics', users: users.all, partial },
      'It holds no events, or only private ones.',
    );
  },
};

function write(transcript: Transcript, event: IcsEvent, at: Moment): void {
  // Some programs stamp every event with the time of the export, so a stamp counts only if it is before the event.
  const stamp = event.stamp && event.stamp.date.getTime() < at.time ? event.stamp : undefined;
  const entered = event.lastModified ?? stamp ?? event.start;
  transcript.open('event', { at, entered: onClock(entered) }).write(at.shown);
  // The end of an event of whole days is the day after its last.
  const isWholeDays = event.end?.type === 'DATE';
  const end =
    event.end &&
    onClock(isWholeDays ? { type: 'DATE', date: new Date(event.end.date.getTime() - DAY) } : event.end);
  if (end && end.time > at.time) transcript.write(` to ${end.shown.replace(`${dayOf(at)} at `, '')}`);
  transcript.write(': ').field('title', event.summary ?? '');
  if (event.status === 'CANCELLED') transcript.write(' (cancelled)');
  const rule = event.recurrenceRule;
  if (rule) {
    const days = rule.byDay?.map(({ day, occurrence }) => `${occurrence ?? ''}${day}`).join(' ');
    const skipped = event.exceptionDates?.map((date) => dayOf(onClock(date))).join(', ');
    const terms = [
      rule.frequency.toLowerCase(),
      (rule.interval ?? 1) > 1 ? `at an interval of ${rule.interval}` : '',
      days && `on ${days.toLowerCase()}`,
      rule.count ? `${rule.count} times` : '',
      rule.until && `until ${dayOf(onClock(rule.until))}`,
      skipped && `but not on ${skipped}`,
    ];
    transcript.write(`\nRepeats ${present(terms).join(', ')}`);
  }
  if (event.location) transcript.write('\nLocation: ').field('location', event.location);
  transcript.author('\nOrganiser: ', event.organizer?.email);
  for (const { email, partstat } of event.attendees ?? [])
    transcript
      .write('\nInvited: ')
      .person(email)
      .write(partstat ? ` (${partstat.toLowerCase().replace('-', ' ')})` : '');
  transcript.body({ text: event.description ?? '' });
}
