import { Fragment, type JSX } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { unique } from '../../../../../model/collections.js';
import type { Call } from '../../../../../model/task.js';
import type { Label } from '../../../routes/desk/reading.js';
import { DeskContext } from './state.js';
import { isId, isRecord, itemArgumentIn, titled } from './words.js';

/** A document or row by its name. Where there is a reader, a click opens it. */
export function Named({ id, plain, as }: { id: string; plain?: boolean; as?: string }): JSX.Element {
  const { labelOf, open } = useContext(DeskContext);
  const [found, setFound] = useState<{ id: string; label?: Label }>();
  useEffect(() => void labelOf(id).then((label) => setFound({ id, label })), [id, labelOf]);
  const label = found?.id === id ? found.label : undefined;
  if (!label) return <span class="mono">{id}</span>;
  if (plain || !open) return <span title={id}>{label.text}</span>;
  return (
    <button type="button" class="desk-link" title={id} onClick={() => open(label)}>
      {as ?? label.text}
    </button>
  );
}

/** Any tool's arguments or result: lists of like things as tables, and the rest as labelled lines. */
export function Value({ value }: { value: unknown }): JSX.Element {
  if (isId(value)) return <Named id={value} />;
  if (Array.isArray(value) && value.length > 0)
    return value.every(isRecord) ? <Rows rows={value} /> : <List values={value} />;
  if (Array.isArray(value) || value === undefined) return <span class="muted">none</span>;
  if (!isRecord(value))
    return <span class={String(value).includes('\n') ? 'desk-paper' : 'desk-words'}>{String(value)}</span>;
  return (
    <dl class="desk-facts">
      {Object.entries(value).map(([name, inner]) => {
        const isWide = [inner].flat().some(isRecord) || String(inner).includes('\n');
        return (
          <Fragment key={name}>
            <dt class={isWide ? 'wide' : ''}>{titled(name)}</dt>
            <dd class={isWide ? 'wide' : ''}>
              <Value value={inner} />
            </dd>
          </Fragment>
        );
      })}
    </dl>
  );
}

function List({ values }: { values: unknown[] }): JSX.Element {
  return (
    <div>
      {values.map((value, at) => (
        <div key={at}>
          <Value value={value} />
        </div>
      ))}
    </div>
  );
}

/** A look-up gives a row's id beside its cells, so its label would only repeat them. A write to one cell needs it. */
function cellOf(name: string, row: ReadonlyMap<string, unknown>): JSX.Element | undefined {
  const value = row.get(name);
  if (name === 'row' && isId(value) && !row.has('column')) return <Named id={value} as="Open" />;
  return value === undefined ? undefined : <Value value={value} />;
}

function Rows({ rows }: { rows: Record<string, unknown>[] }): JSX.Element {
  const flat = rows.map(
    (row) =>
      new Map(
        Object.entries(row).flatMap(([name, value]) =>
          isRecord(value) ? Object.entries(value) : [[name, value]],
        ),
      ),
  );
  const names = unique(flat.flatMap((row) => [...row.keys()]));
  // Whichever line comes first, debits stand to the left of credits.
  const columns = names.includes('debit')
    ? names.toSorted((a, b) => Number(a === 'credit') - Number(b === 'credit'))
    : names;
  return (
    <div class="scroll">
      <table class="desk-table">
        <thead>
          <tr>
            {columns.map((name) => (
              <th key={name}>{titled(name)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {flat.map((row, at) => (
            <tr key={at}>
              {columns.map((name) => (
                <td key={name}>{cellOf(name, row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Written({ call, action }: { call: Call; action?: JSX.Element }): JSX.Element {
  const own = itemArgumentIn(call.arguments);
  const values = Object.entries(call.arguments).filter(
    ([name, value]) => name !== own && value !== undefined,
  );
  const worded = values.map(([name, value]) => [name, name === 'reason' ? titled(String(value)) : value]);
  return (
    <div class="desk-write">
      <div class="row">
        <b class="grow">{titled(call.tool)}</b>
        {action}
      </div>
      <Value value={Object.fromEntries(worded)} />
    </div>
  );
}

export function Answer({ calls }: { calls: readonly Call[] }): JSX.Element {
  if (calls.length === 0) return <p class="muted">Nothing was done.</p>;
  return (
    <div class="desk-answer">
      {calls.map((call, at) => (
        <Written key={at} call={call} />
      ))}
    </div>
  );
}

export function callsFor(item: string, calls: readonly Call[]): Call[] {
  return calls.filter((call) => call.arguments[itemArgumentIn(call.arguments) ?? ''] === item);
}

/** An item in one line. */
export function ItemLine({ id, facts }: { id: string; facts: Record<string, string> }): JSX.Element {
  const all = Object.values(facts);
  const words = all.filter((value) => !isId(value));
  const named = isId(id) && (words.length === 0 || id.startsWith('doc'));
  return (
    <>
      {named && <Named id={id} plain />}
      {named && words.length > 0 && ' · '}
      {words.join(' · ') || (!named && <Named id={all[0] ?? id} plain />)}
    </>
  );
}
