import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../../../model/errors.js';
import { counted, outOf } from '../../../../../pack/report/figures.js';
import type { DecisionOf } from '../../../../../workspace/review-decisions.js';
import type { BookPreview, BookRow, Choices } from '../../../routes/books/index.js';
import { post, useGet } from '../../api.js';
import { useRemembered } from '../../drafts.js';
import { submit } from '../../review/deciding.js';
import { DecidedNotice } from '../../review/parts.js';
import { useStatus } from '../../status.js';
import { attempt } from '../../toast.js';
import { Badge, Button, Field, Notice } from '../../ui.js';

type Facts = DecisionOf<'file'>['facts'];
type Typed = Exclude<keyof Facts, 'columns' | 'minorUnits'>;

const TYPING_MS = 250;
const DATE_ORDERS: [string, string][] = [
  ['dmy', 'day first'],
  ['mdy', 'month first'],
  ['ymd', 'year first'],
];

const spaced = (name: string): string => name.replaceAll('_', ' ');
const named = (names: readonly string[] = []): [string, string][] =>
  names.map((name) => [name, spaced(name)]);

function Choice(props: {
  value?: string;
  options: [string, string][];
  unset: string;
  label?: string;
  onChoose: (value: string) => void;
}): JSX.Element {
  return (
    <select
      aria-label={props.label}
      value={props.value ?? ''}
      onChange={(event) => props.onChoose(event.currentTarget.value)}
    >
      {[['', props.unset], ...props.options].map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** The last preview stays while the next is on its way, so the form does not jump. */
function usePreview(draft: object): { preview?: BookPreview; error?: string } {
  const [answer, setAnswer] = useState<{ preview?: BookPreview; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    const ask = (): unknown =>
      post<BookPreview>('books/preview', draft).then(
        (preview) => wanted && setAnswer({ preview }),
        (error) => wanted && setAnswer(({ preview }) => ({ preview, error: messageOf(error) })),
      );
    const timer = setTimeout(ask, TYPING_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(draft), useStatus().rebuild.state]);
  return answer;
}

function Rows({ rows }: { rows: string[][] }): JSX.Element {
  return (
    <tbody>
      {rows.map((cells, at) => (
        <tr key={at}>
          {cells.map((cell, column) => (
            <td key={column} title={cell}>
              {cell}
            </td>
          ))}
        </tr>
      ))}
    </tbody>
  );
}

function Result({ preview }: { preview: BookPreview }): JSX.Element {
  const { lines, recorded, example } = preview.coverage;
  return (
    <>
      <div class="row outcome">
        <h3>
          {preview.records > 0
            ? `${counted(preview.records, 'record')}, read as ${spaced(preview.kind)}`
            : 'No record'}
        </h3>
        {lines > 0 && (
          <Badge tone={recorded === lines ? 'good' : 'warn'}>{outOf(recorded, lines)} money lines</Badge>
        )}
      </div>
      {example && (
        <p class="small muted clip">
          Line {example.line} gives no record: <code>{example.text}</code>
        </p>
      )}
      {preview.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {preview.rows.length > 0 && (
        <div class="framed">
          <table aria-label="Records">
            <thead>
              <tr>
                {preview.fields.map((field) => (
                  <th key={field}>{field}</th>
                ))}
              </tr>
            </thead>
            <Rows rows={preview.rows} />
          </table>
        </div>
      )}
    </>
  );
}

export function Describe({ row }: { row: BookRow }): JSX.Element {
  const choices = useGet<Choices>('books/choices').data;
  const [{ path, facts }, edit] = useRemembered<{ path: string; facts: Facts }>(
    `book ${row.id} ${row.decided?.id}`,
    { path: row.decided?.decision.path ?? row.path, facts: row.decided?.decision.facts ?? {} },
  );
  const setPath = (next: string): void => edit((last) => ({ ...last, path: next }));
  const setFacts = (next: Facts): void => edit((last) => ({ ...last, facts: next }));
  const draft = { id: row.id, path, facts };
  const { preview, error } = usePreview(draft);
  const state = (name: Typed) => (value: string) => setFacts({ ...facts, [name]: value || undefined });
  const typed = (name: Typed, more: { maxLength: number; placeholder: string }): JSX.Element => (
    <input
      {...more}
      list={`known-${name}`}
      autocomplete="off"
      value={facts[name] ?? ''}
      onInput={(event) => state(name)(event.currentTarget.value)}
    />
  );
  const stateColumn = (name: string) => (role: string) => {
    const stated = Object.entries({ ...facts.columns, [name]: role }).filter(([, given]) => given);
    setFacts({ ...facts, columns: stated.length > 0 ? Object.fromEntries(stated) : undefined });
  };
  const hasSide = facts.outMark !== undefined || Object.values(facts.columns ?? {}).includes('side');
  const columns = preview?.columns ?? [];
  return (
    <section class="card describe">
      <h2>{row.path}</h2>
      {row.decided && <DecidedNotice decided={row.decided} />}
      {row.book?.withheld && (
        <Notice tone="warn">It is not delivered, however it is read. {row.book.withheld}</Notice>
      )}
      <div class="facts">
        <Field label="Kind">
          <Choice
            value={facts.kind}
            options={named(choices?.kinds)}
            unset="as found"
            onChoose={state('kind')}
          />
        </Field>
        <Field label="Date order">
          <Choice
            value={facts.dateOrder}
            options={DATE_ORDERS}
            unset="as found"
            onChoose={state('dateOrder')}
          />
        </Field>
        <Field label="Separator">{typed('separator', { maxLength: 5, placeholder: '~ or a space' })}</Field>
        <Field label="Currency">{typed('currency', { maxLength: 3, placeholder: 'such as EUR' })}</Field>
        <Field label="Bank account">
          {typed('bankAccount', { maxLength: 200, placeholder: 'in a ledger' })}
        </Field>
        <Field label="Amounts are in">
          <Choice
            value={facts.minorUnits ? 'cents' : ''}
            options={named(['cents'])}
            unset="as found"
            onChoose={(unit) => setFacts({ ...facts, minorUnits: unit ? true : undefined })}
          />
        </Field>
        {hasSide && (
          <Field label="Mark for money out">
            {typed('outMark', { maxLength: 20, placeholder: 'such as D' })}
          </Field>
        )}
        <datalist id="known-bankAccount">
          {preview?.accounts.map((account) => (
            <option key={account} value={account} />
          ))}
        </datalist>
      </div>
      {preview && (
        <div class="framed">
          {columns.length < 2 ? (
            <pre>{preview.opening}</pre>
          ) : (
            <table aria-label="Columns">
              <thead>
                <tr>
                  {columns.map(({ name, label, readAs }) => (
                    <th key={name}>
                      {label}
                      <Choice
                        label={`What ${label} holds`}
                        value={facts.columns?.[name]}
                        options={named(choices?.roles)}
                        unset={readAs ? `found: ${spaced(readAs)}` : 'not used'}
                        onChoose={stateColumn(name)}
                      />
                    </th>
                  ))}
                </tr>
              </thead>
              <Rows
                rows={(columns[0]?.samples ?? []).map((_, at) =>
                  columns.map(({ samples }) => samples[at] ?? ''),
                )}
              />
            </table>
          )}
        </div>
      )}
      <div class="row wrap">
        <label class="row grow applies">
          <b class="small">Applies to</b>
          <input
            class="grow"
            autocomplete="off"
            value={path}
            onInput={(event) => setPath(event.currentTarget.value)}
          />
        </label>
        <Button kind="quiet" onClick={() => setPath(path === row.alike ? row.path : row.alike)}>
          {path === row.alike ? 'Only this file' : 'All like it in its folder'}
        </Button>
        <Button
          kind="primary"
          disabled={!preview || Boolean(error)}
          onClick={() => attempt(() => submit('books', draft))}
        >
          Save for {counted(preview?.covers ?? 1, 'file')}
        </Button>
      </div>
      {error ? <Notice tone="bad">{error}</Notice> : preview && <Result preview={preview} />}
    </section>
  );
}
