import { type Content, cellText } from '../../../model/content.js';
import { isoDate } from '../../../model/dates.js';
import { monthNumber } from '../../../text/months.js';
import { childOf, type Element, elementsOf, findAll, parseTree, textOf } from '../../markup/tree.js';
import { Unreadable } from '../../reader.js';
import { htmlText } from '../html-text.js';

// Jira's "Export CSV" and "Export XML" hold what its API gives, less the history. Each is put into the API's form.

const WRITTEN_TIME =
  /^(?:\p{L}{3}, )?(\d{1,4})[ ./-](\p{L}+\.?|\d\d?)[ ./-](\d{1,4})(?:[ T]+(\d\d?):(\d\d)(?::[\d.]+)? ?([AP]M)? ?([+-]\d\d:?\d\d|Z)?)?/iu;

/** A time as Jira's settings or a spreadsheet wrote it, in ISO form. `isDayFirst` is asked only where it matters. */
function isoTime(written: string | undefined, isDayFirst: (written: string) => boolean): string | undefined {
  const [whole, a = '', b = '', c = '', hours, minutes, half, zone = ''] =
    WRITTEN_TIME.exec(written?.trim() ?? '') ?? [];
  if (!whole) return undefined;
  const named = monthNumber(b.replace('.', ''));
  const [year, month, day] =
    a.length === 4 ? [a, named ?? b, c] : named || isDayFirst(whole) ? [c, named ?? b, a] : [c, a, b];
  const date = isoDate(Number(year) + (year.length === 2 ? 2000 : 0), Number(month), Number(day));
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return date && hours ? `${date}T${String(hour).padStart(2, '0')}:${minutes}${zone}` : date;
}

/** The words of Jira's own kinds of link, outward and inward. A CSV file gives only the kind. */
const RELATIONS = new Map([
  ['duplicate', ['duplicates', 'is duplicated by']],
  ['blocks', ['blocks', 'is blocked by']],
  ['cloners', ['clones', 'is cloned by']],
  ['relates', ['relates to', 'relates to']],
]);

const link = (relation: string, key: string | undefined): object => ({
  type: { inward: relation, outward: relation },
  outwardIssue: { key },
});

const NEEDED = ['issue key', 'summary', 'created'];

export const isJiraCsv = (head: string): boolean =>
  head
    .toLowerCase()
    .split('\n', 10)
    .some((line) => line.length > 25 && NEEDED.every((heading) => line.includes(heading)));

export function issuesOfCsv(content: Content): object[] {
  const grid = (content.tables?.[0]?.rows ?? []).map(
    ({ cells }) => new Map(cells.map((cell) => [cell.column, cellText(content, cell).trim()])),
  );
  const top = grid.findIndex((row) =>
    NEEDED.every((name) => [...row.values()].some((text) => text.toLowerCase() === name)),
  );
  const headings = [...(grid[top] ?? [])].map(([column, text]) => ({
    column,
    text: text.normalize('NFKC').toLowerCase(),
  }));
  const rows = top < 0 ? [] : grid.slice(top + 1);
  const cellsUnder = (row: Map<number, string>, name: string): string[] =>
    headings.flatMap(({ column, text }) => (new RegExp(`^(?:${name})$`).test(text) && row.get(column)) || []);
  const numbered = rows
    .flatMap((row) => cellsUnder(row, 'created|updated|resolved'))
    .map((text) => /^(\d\d?)([./-])(\d\d?)\2/.exec(text));
  const [dayFirst, monthFirst] = [1, 3].map((at) => numbered.some((parts) => Number(parts?.[at]) > 12));
  const time = (written?: string): string | undefined =>
    isoTime(written, (example) => {
      if (dayFirst !== monthFirst || example.includes('.')) return !monthFirst;
      throw new Unreadable(
        `Its dates, such as "${example}", could have the day or the month first. Export it from Jira again, and do not save it from a spreadsheet.`,
      );
    });

  return rows.flatMap((row) => {
    const all = (name: string): string[] => cellsUnder(row, name);
    const one = (name: string): string | undefined => all(name)[0];
    const user = (role: string): object | undefined => {
      const [name, accountId] = [one(role), one(`${role} id`)];
      return name ? { accountId, [accountId || /\s/.test(name) ? 'displayName' : 'name']: name } : undefined;
    };
    // A comment or an attachment is one cell: its time, its author and the rest, with semicolons between.
    const entries = (name: string) =>
      all(name).map((cell) => {
        const [when, accountId, ...rest] = cell.split(';');
        const created = time(when);
        return created
          ? { created, author: { accountId }, rest }
          : { created: time(one('updated') ?? one('created')), rest: [cell] };
      });
    const issuelinks = headings.flatMap(({ column, text }) => {
      const [, side, kind = ''] = /^(out|in)ward issue link \((.+)\)$/.exec(text) ?? [];
      const relation = RELATIONS.get(kind)?.[side === 'out' ? 0 : 1] ?? `${kind} (${side}ward)`;
      return side && row.get(column) ? link(relation, row.get(column)) : [];
    });
    if (!one('issue key')) return [];
    return {
      key: one('issue key'),
      fields: {
        summary: one('summary') ?? '',
        description: one('description'),
        environment: one('environment'),
        created: time(one('created')),
        updated: time(one('updated')),
        resolutiondate: time(one('resolved')),
        duedate: time(one('due date'))?.slice(0, 10),
        reporter: user('reporter'),
        creator: user('creator'),
        assignee: user('assignee'),
        issuetype: one('issue type'),
        status: one('status'),
        priority: one('priority'),
        resolution: one('resolution'),
        security: one('security level'),
        components: all('component(?:/?s)?'),
        labels: all('labels'),
        versions: all('affects version(?:/?s)?'),
        fixVersions: all('fix version(?:/?s)?'),
        closedSprints: all('sprint'),
        parent: { key: one(String.raw`parent key|custom field \(epic link\)`) },
        issuelinks,
        attachment: entries('attachment').map(({ rest, ...added }) => ({ ...added, filename: rest[0] })),
        comment: {
          comments: entries('comments?').map(({ rest, ...said }) => ({ ...said, body: rest.join(';') })),
        },
      },
    };
  });
}

export const isJiraXml = (head: string): boolean =>
  /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<rss\b/s.test(head) && /<build-info>|<key id=/.test(head);

export function issuesOfXml(xml: string): object[] {
  const time = (written?: string): string | undefined => isoTime(written, () => true);
  const prose = (element?: Element): string | undefined =>
    element &&
    htmlText(textOf(element), ({ attributes }) =>
      attributes.class === 'user-hover' ? `[~${attributes.accountid ?? attributes.rel}]` : undefined,
    );
  return findAll(parseTree(xml, 'xml'), 'item').map((item) => {
    const all = (name: string): string[] =>
      elementsOf(item).flatMap((child) => (child.name === name ? textOf(child) : []));
    const one = (name: string): string | undefined => all(name)[0];
    // Jira writes "Unassigned" and "Unresolved" under the id -1.
    const isSet = (name: string): boolean =>
      !Object.values(childOf(item, name)?.attributes ?? { id: '-1' }).includes('-1');
    const user = (role: string): object | undefined => {
      const { username, accountid } = childOf(item, role)?.attributes ?? {};
      return isSet(role) ? { name: username, accountId: accountid, displayName: one(role) } : undefined;
    };
    const added = ({ attributes: { author, created } }: Element): object => ({
      author: { accountId: author },
      created: time(created),
    });
    return {
      key: one('key'),
      fields: {
        summary: one('summary'),
        description: prose(childOf(item, 'description')),
        environment: prose(childOf(item, 'environment')),
        created: time(one('created')),
        updated: time(one('updated')),
        resolutiondate: time(one('resolved')),
        duedate: time(one('due'))?.slice(0, 10),
        reporter: user('reporter'),
        assignee: user('assignee'),
        issuetype: one('type'),
        status: one('status'),
        priority: one('priority'),
        resolution: isSet('resolution') ? one('resolution') : undefined,
        security: one('security'),
        components: all('component'),
        labels: findAll(childOf(item, 'labels'), 'label').map(textOf),
        versions: all('version'),
        fixVersions: all('fixVersion'),
        parent: { key: one('parent') },
        issuelinks: findAll(item, 'outwardlinks', 'inwardlinks').flatMap((side) =>
          findAll(side, 'issuekey').map((key) =>
            link(side.attributes.description ?? 'relates to', textOf(key)),
          ),
        ),
        attachment: findAll(item, 'attachment').map((file) => ({
          ...added(file),
          filename: file.attributes.name,
        })),
        comment: {
          comments: findAll(item, 'comment').map((said) => ({
            ...added(said),
            body: prose(said),
            visibility: Object.keys(said.attributes).some((name) => /level$/i.test(name)),
          })),
        },
      },
    };
  });
}
