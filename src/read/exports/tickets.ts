import { groupBy, unique } from '../../model/collections.js';
import { safeSegment } from '../child-names.js';
import { byTime, type Change, type Comment, type Item, itemsOf, present, type Ticket } from './items.js';
import type { Rendered } from './rendered.js';
import { Transcript } from './transcript.js';
import type { Users } from './users.js';

/** How the day of a field's value is known: it was there at the `opening`, the `history` dates it, or it is only `final`. */
type Dated = Change & { basis: 'opening' | 'history' | 'final' };

/** These hold several values, so a change adds or removes one. In any other field it replaces the value. */
const LISTS = new Set(['Component', 'Label', 'Affects version', 'Fix version', 'Sprint', 'Link', 'Assignee']);

const MINUTE = 60_000;

/** A document for each ticket, with all that happened to it in order, and one for a project's releases. */
export function ticketsOf(items: readonly Item[], users: Users, format: string): Rendered[] {
  const comments = groupBy(itemsOf(items, 'comment'), ({ ticket }) => ticket);
  const changes = groupBy(itemsOf(items, 'change'), ({ ticket }) => ticket);
  // Where an export holds a ticket twice, the later state counts.
  const byAge = itemsOf(items, 'ticket').sort((a, b) => (a.updated ?? a.at).time - (b.updated ?? b.at).time);
  const tickets = [...new Map(byAge.map((ticket) => [ticket.id, ticket])).values()].sort(byTime);
  const isMixed = unique(tickets.map(({ project }) => project)).length > 1;
  const rendered = tickets.map((found): Rendered => {
    const ticket = isMixed ? { ...found, key: `${found.project ?? ''}${found.key}` } : found;
    const transcript = new Transcript(users);
    // Some trackers keep the description as the first comment too.
    const said = distinct(comments.get(ticket.id)).map((comment, at) =>
      at === 0 && comment.text === ticket.text && comment.at.time - ticket.at.time < MINUTE
        ? { ...comment, text: '' }
        : comment,
    );
    const changed = distinct(changes.get(ticket.id));
    const recorded = new Set(changed.flatMap(({ field, isImplied }) => (isImplied ? [] : field)));
    write(
      transcript,
      ticket,
      said,
      changed.filter(({ field, isImplied }) => !(isImplied && recorded.has(field))),
    );
    const privateAs = ticket.restrictedTo && [ticket.restrictedTo, ticket.key];
    return {
      name: safeSegment(ticket.key),
      reading: { ...transcript.finish(format), ...(privateAs && { privateAs }) },
    };
  });
  const releases = itemsOf(items, 'release').sort(byTime);
  if (releases.length === 0) return rendered;
  const transcript = new Transcript(users);
  for (const release of releases)
    transcript
      .open('release', release)
      .write(`Released on ${release.at.shown}: `)
      .field('version', release.name);
  return [...rendered, { name: 'releases', reading: transcript.finish(format) }];
}

function distinct<Event extends Comment | Change>(events: readonly Event[] = []): Event[] {
  const keyOf = (event: Event): string => (event.is === 'comment' && event.id) || JSON.stringify(event);
  return [...new Map(events.map((event) => [keyOf(event), event])).values()].sort(byTime);
}

function write(transcript: Transcript, ticket: Ticket, comments: Comment[], changes: Change[]): void {
  const first = (field: string, now: string): string => {
    const change = changes.find((one) => one.field === field);
    return change ? (change.before ?? '') : now;
  };
  transcript
    .open('ticket', ticket)
    .field('key', ticket.key)
    .write(': ')
    .field('title', first('Title', ticket.title));
  transcript.write(`\nOpened ${ticket.at.shown}`).author(' by ', ticket.author);
  transcript.body({ ...ticket, text: first('Description', ticket.text) });

  const { opening, final } = undatedValues(ticket, changes, comments);
  const history = changes.map((change): Dated => ({ ...change, basis: 'history' }));
  for (const event of [...opening, ...[...comments, ...history].sort(byTime), ...final]) {
    if (event.is === 'change') writeChange(transcript, ticket.key, event);
    else if (event.text.trim() || present(event.files).length > 0) {
      transcript.open('ticket_comment', event).field('key', ticket.key);
      transcript.write(`, ${event.isInternal ? 'internal note' : 'comment'} of ${event.at.shown}`);
      transcript.author(' by ', event.author).write(':').body(event);
    }
  }
}

const LEADS = { opening: 'opened', history: 'changed', final: 'as of' };

function writeChange(transcript: Transcript, key: string, change: Dated): void {
  const { field, basis, at } = change;
  const [[before], [after]] = [present([change.before]), present([change.after])];
  if (before === after) return;
  transcript.open('ticket_change', change, basis).field('key', key).write(`, ${LEADS[basis]} ${at.shown}`);
  transcript.author(' by ', change.author).write('. ').field('field', field).write(':');
  if (field === 'Description') return void transcript.body({ text: after ?? '' }, 'text');
  const value = (name: string, text: string): Transcript => {
    const [, relation, other] = (field === 'Link' && /^(.+) (\S+)$/.exec(text)) || [];
    if (relation) transcript.write(' ').field('relation', relation);
    return transcript.write(' ').field(name, other ?? text);
  };
  if (before) value('before', before).write(after ? ' →' : ' (removed)');
  if (after) value('after', after);
}

/**
 * The values that no change accounts for. One was there from the start if the history proves it. Any other may have
 * been set on any day, so it is known only from the ticket's last change.
 */
function undatedValues(
  ticket: Ticket,
  changes: readonly Change[],
  comments: readonly Comment[],
): Record<'opening' | 'final', Dated[]> {
  const moments = [ticket.updated ?? ticket.at, ticket.at, ...[...changes, ...comments].map(({ at }) => at)];
  const last = moments.reduce((a, b) => (b.time > a.time ? b : a));
  const [opening, final]: [Dated[], Dated[]] = [[], []];
  for (const [field, given] of Object.entries(ticket.fields)) {
    const now = unique(present(given));
    const own = changes.filter((change) => change.field === field);
    const [first, held] = [new Set<string>(), new Set<string>()];
    const added = new Set<string>();
    for (const [position, change] of own.entries()) {
      const [[before], [after]] = [present([change.before]), present([change.after])];
      if (before && (LISTS.has(field) ? !added.has(before) : position === 0)) first.add(before);
      if (!LISTS.has(field)) held.clear();
      if (before) held.delete(before);
      if (after) for (const values of [held, added]) values.add(after);
    }
    // A value that was renamed since stands in the history under its old name, and proves nothing of the new one.
    const isProven = ticket.tracked?.includes(field) && [...held].every((value) => now.includes(value));
    const rest = now.filter((value) => !held.has(value));
    const isFirst = isProven && (LISTS.has(field) || own.length === 0);
    const change = { is: 'change', ticket: ticket.id, field } as const;
    for (const after of unique([...(ticket.tracked?.includes(field) ? first : []), ...(isFirst ? rest : [])]))
      opening.push({ ...change, at: ticket.at, after, basis: 'opening' });
    for (const after of isFirst ? [] : rest) final.push({ ...change, at: last, after, basis: 'final' });
  }
  return { opening, final };
}
