import type { JSX } from 'preact';
import type { CheckResult } from '../../../../../model/checks.js';
import { groupBy, unique } from '../../../../../model/collections.js';
import type { Call } from '../../../../../model/task.js';
import type { HandedIn } from '../../../routes/desk/index.js';
import { Badge, Notice } from '../../ui.js';
import { Value } from './values.js';
import { isId, isRecord, itemArgumentIn, sentence, titled } from './words.js';

const STATUS = { right: ['good', 'Right'], wrong: ['bad', 'Wrong'], missing: ['warn', 'Not done'] } as const;

/** A verifier's reasons are terse, since an agent may see them. These say the same to a bookkeeper. */
const REASONS: [RegExp, string][] = [
  [/^a value differs$/, 'the right kind of entry was made, but a detail of it is wrong'],
  [
    /^a value differs when the inputs change$/,
    "the formula gives today's figures, but goes wrong when the figures that it works from change",
  ],
  [/^the amounts per (.+) differ$/, 'added up by $1, the amounts are not those that were expected'],
  [/^something is missing or extra$/, 'there are too few entries for this item, or too many'],
  [/^a step is missing$/, 'only a part of the work on this item was done'],
  [/^more than one answer was given$/, 'this item takes one entry, and several were made'],
  [/^it was handled in another way$/, 'this item called for another kind of entry'],
];

export function explained(reason = 'nothing was done for this item'): string {
  const [pattern, words] = REASONS.find(([known]) => known.test(reason)) ?? [];
  return sentence(pattern && words ? reason.replace(pattern, words) : reason);
}

export function CheckBadge({ status }: Pick<CheckResult, 'status'>): JSX.Element {
  const [tone, words] = STATUS[status];
  return <Badge tone={tone}>{words}</Badge>;
}

/** The reward, and how it came about. */
export function Grade({ score, hasExceptions }: HandedIn): JSX.Element {
  const scope = score.checks.find(({ id }) => id === 'scope');
  const items = score.checks.filter((check) => check !== scope);
  const [right, wrong, missing] = Object.keys(STATUS).map(
    (status) => items.filter((check) => check.status === status).length,
  );
  const rest = [wrong && `, ${wrong} wrong`, missing && `, ${missing} not done`].filter(Boolean).join('');
  const partial = hasExceptions
    ? 'The routine items and the exceptions are marked apart, and both must be mostly right to earn much.'
    : 'Each wrong one cancels a right one, and one that is not done earns nothing.';
  return (
    <Notice tone={score.success ? 'good' : 'warn'}>
      <b>{`Reward ${Number(score.reward.toFixed(2))}`}</b>
      {`: ${right} of ${items.length} right${rest}. `}
      {!score.success && (
        <span class="small">
          {scope?.reason && `${sentence(scope.reason)} `}
          {`Only faultless work earns 1, and anything less at most 0.5. ${partial}`}
        </span>
      )}
    </Notice>
  );
}

/** An answer's values, each under a label. A line of a journal is labelled with its account. */
function labelled(value: unknown, label: string): [label: string, value: string][] {
  if (Array.isArray(value)) return value.flatMap((member) => labelled(member, label));
  if (!isRecord(value)) return value === undefined || value === null ? [] : [[label, String(value)]];
  if ('column' in value) return labelled(value.value, String(value.column));
  const { account, ...amounts } = value;
  const isLine = label !== '' && account !== undefined;
  return Object.entries(isLine ? amounts : value).flatMap(([name, inner]) =>
    ['memo', 'note'].includes(name)
      ? []
      : labelled(inner, isLine ? `${titled(name)} ${account}` : titled(name)),
  );
}

function valuesOf(calls: readonly Call[]): Map<string, string[]> {
  const all = calls.flatMap(({ tool, arguments: given }) =>
    labelled({ entry: titled(tool), ...given, [itemArgumentIn(given) ?? '']: undefined }, ''),
  );
  return new Map(
    [...groupBy(all, ([label]) => label)].map(([label, own]) => [label, own.map(([, value]) => value)]),
  );
}

const comparable = (values: string[] = []): string =>
  values
    .map((value) => (isId(value) || Number.isNaN(Number(value)) ? value.toLowerCase() : Number(value)))
    .sort()
    .join();

/** Lists the values in which an answer differs from the key's. */
export function Differences(props: {
  given: readonly Call[];
  expected: readonly Call[];
}): JSX.Element | null {
  const [given, expected] = [valuesOf(props.given), valuesOf(props.expected)];
  const differing = unique([...expected.keys(), ...given.keys()]).filter(
    (label) => comparable(given.get(label)) !== comparable(expected.get(label)),
  );
  // Entries of different kinds differ in everything else too.
  const labels = differing.includes('Entry') ? ['Entry'] : differing;
  if (given.size === 0 || labels.length === 0) return null;
  return (
    <table class="desk-table desk-differences" aria-label="Differences">
      <thead>
        <tr>
          <th>What differs</th>
          <th>Entered</th>
          <th>Expected</th>
        </tr>
      </thead>
      <tbody>
        {labels.map((label) => (
          <tr key={label}>
            <td>{label}</td>
            <td>
              <Value value={given.get(label)} />
            </td>
            <td>
              <Value value={expected.get(label)} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
