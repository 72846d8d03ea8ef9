import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { DeskRef } from '../../../routes/desk/desk-ref.js';
import type { Reading, ReadingPlace } from '../../../routes/desk/reading.js';
import { Loaded, Pager } from '../../ui.js';
import { Paper } from './paper.js';
import { type Selection, usePost } from './state.js';

interface Props {
  deskRef: DeskRef;
  /** Where the document opens. */
  start: ReadingPlace;
  selected?: string;
  onPick(picked: Pick<Selection, 'row' | 'sheet' | 'cell'>): void;
}

export function DocumentView({ deskRef, start, selected, onPick }: Props): JSX.Element {
  const { document } = start;
  const [place, setPlace] = useState(start);
  const reading = usePost<Reading>('desk/read', { deskRef, place });
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const [holder, marked] = [body.current, body.current?.querySelector<HTMLElement>('[aria-current=true]')];
    const left =
      marked instanceof HTMLTableCellElement ? marked.offsetLeft - (holder?.clientWidth ?? 0) / 2 : 0;
    holder?.scrollTo({ left, top: marked ? marked.offsetTop - holder.clientHeight / 2 : 0 });
  }, [reading.data]);
  return (
    <Loaded of={reading}>
      {(data) => (
        <>
          <div class="row desk-bar small">
            <span class="grow clip muted" title={data.path}>
              {data.path}
            </span>
            {data.sheets.length > 1 && (
              <select
                aria-label="Sheet"
                value={data.table}
                onChange={(event) => setPlace({ document, table: Number(event.currentTarget.value) })}
              >
                {data.sheets.map(({ table, name }) => (
                  <option key={table} value={table}>
                    {name}
                  </option>
                ))}
              </select>
            )}
            {(place.filter || data.sheets.length > 0 || data.passages.some(({ id }) => id)) && (
              <input
                type="search"
                aria-label="Filter rows"
                placeholder="Filter rows"
                onInput={(event) =>
                  setPlace({ document, table: data.table, filter: event.currentTarget.value })
                }
              />
            )}
            <Pager {...data} onOffset={(offset) => setPlace({ ...place, table: data.table, offset })} />
          </div>
          <div class="scroll grow desk-body" ref={body}>
            {data.total === 0 && <p class="muted desk-pad">No row has those words.</p>}
            {data.rows.length > 0 && <Sheet data={data} selected={selected} onPick={onPick} />}
            {data.passages.map(({ id, text }, at) =>
              id ? (
                <button
                  type="button"
                  key={id}
                  class="desk-paper desk-entry"
                  aria-current={id === selected}
                  onClick={() => onPick({ row: id })}
                >
                  {text}
                </button>
              ) : (
                <Paper key={at} text={text} />
              ),
            )}
          </div>
        </>
      )}
    </Loaded>
  );
}

function Sheet({
  data,
  selected,
  onPick,
}: { data: Reading } & Pick<Props, 'selected' | 'onPick'>): JSX.Element {
  const sheet = data.sheets.find(({ table }) => table === data.table)?.name;
  const cellAt = ({ target }: Event, number: number): string | undefined => {
    const column = target instanceof Element && data.columns[(target.closest('td')?.cellIndex ?? 0) - 1];
    return column ? `${column.letter}${number}` : undefined;
  };
  return (
    <table class="desk-table desk-sheet">
      <thead>
        <tr>
          <th />
          {data.columns.map(({ letter, name, isNumber }) => (
            <th key={letter} class={isNumber ? 'num' : ''}>
              <span class="desk-letter">{letter}</span> {name !== letter && name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {data.rows.map(({ id, number, cells }) => (
          <tr
            key={number}
            class={id ? 'line' : ''}
            aria-current={id !== undefined && id === selected}
            onClick={(event) => onPick({ row: id, sheet, cell: cellAt(event, number) })}
          >
            <th>
              <button type="button" class="desk-link" aria-label={`Select row ${number}`} disabled={!id}>
                {number}
              </button>
            </th>
            {cells.map(({ text, formula, isMarked }, at) => (
              <td key={at} aria-current={isMarked} class={data.columns[at]?.isNumber ? 'num' : ''}>
                {text}
                {formula && <div class="desk-formula">={formula}</div>}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
