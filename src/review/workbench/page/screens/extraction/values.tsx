import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../../../model/errors.js';
import type { Witness } from '../../../../../model/records.js';
import type { Decided } from '../../../../../workspace/review-store.js';
import type { ReadValue, ValuesDetail } from '../../../../decisions/questions.js';
import { brokenSums } from '../../../../decisions/sums.js';
import type { QuestionRow } from '../../../routes/extraction/questions.js';
import { useRemembered } from '../../drafts.js';
import { useKeys } from '../../keys.js';
import { submit } from '../../review/deciding.js';
import { DecidedNotice } from '../../review/parts.js';
import type { Queue } from '../../review/queue.js';
import { toast } from '../../toast.js';
import { Button, Notice } from '../../ui.js';
import { Original } from './original.js';

type Row = QuestionRow<ValuesDetail>;

const WITNESSES: Record<Witness, string> = {
  structure: 'a named field',
  embedded_xml: 'its XML agrees',
  sums: 'the sums tie',
  balance: 'the balances tie',
  repeated: 'it is repeated',
  path: 'its file or folder name says the same',
  other_document: 'another document says the same',
  reviewer: 'reviewed',
};
const FORMS = { date: 'YYYY-MM-DD', money: '0.00', text: '' };

function Evidence({ field: { doubt, witnesses } }: { field: ReadValue }): JSX.Element {
  if (doubt) return <span class="doubt">{doubt}</span>;
  return <span class="witnessed">{witnesses.map((witness) => WITNESSES[witness]).join(', ')}</span>;
}

export function Values({ row, queue }: { row: Row; queue: Queue<Row> }): JSX.Element {
  const { fields, type, currency } = row.detail;
  const saved = row.decided?.decision.kind === 'values' ? row.decided.decision.values : {};
  const start = Object.fromEntries(
    fields.map(({ name, value }) => [name, (name in saved ? saved[name] : value) ?? '']),
  );
  const [edits, setEdits] = useRemembered<Record<string, string>>(row.slot, {});
  const values = { ...start, ...edits };
  const isEdited = fields.some(({ name }) => values[name] !== start[name]);
  const broken = brokenSums(fields, values);
  const [focused, setFocused] = useState(
    (fields.find(({ name }) => row.why.includes(` ${name} `)) ?? fields[0])?.name,
  );
  const [error, setError] = useState<string>();
  const form = useRef<HTMLFormElement>(null);
  const save = (despiteSums = false): unknown =>
    (despiteSums || !broken) &&
    queue.settle(async () => {
      try {
        const decided = await submit<Decided & { unplaced: string[] }>('extraction/values', {
          slot: row.slot,
          values,
          despiteSums,
        });
        if (decided) setEdits(() => ({}));
        if (decided?.unplaced.length)
          toast(
            `Saved. The ${decided.unplaced.join(' and ')} is not in the document's text, so it is no witness for a task.`,
          );
        return decided;
      } catch (failure) {
        setError(messageOf(failure));
        return undefined;
      }
    });
  useKeys({
    y: () => save(),
    e: () => form.current?.querySelector<HTMLInputElement>(`[name=${focused}]`)?.select(),
  });
  return (
    <section class="card question">
      <Original
        document={row.document}
        spots={fields}
        current={fields.find(({ name }) => name === focused)}
      />
      <form
        class="pane answer"
        ref={form}
        onSubmit={(event) => {
          event.preventDefault();
          save();
        }}
      >
        <h2>
          {type.replace('_', ' ')} {currency !== 'XXX' && <span class="muted small">{currency}</span>}
        </h2>
        <div class="values scroll">
          {fields.map((field) => (
            <label key={field.name}>
              <span class="row small">
                <b class="grow">{field.name}</b>
                <Evidence field={field} />
              </span>
              <input
                name={field.name}
                autocomplete="off"
                maxLength={200}
                class={field.doubt && 'doubted'}
                placeholder={FORMS[field.kind]}
                value={values[field.name]}
                onFocus={() => setFocused(field.name)}
                onKeyDown={(event) => event.key === 'Escape' && event.currentTarget.blur()}
                onInput={({ currentTarget: { value } }) =>
                  setEdits((last) => ({ ...last, [field.name]: value }))
                }
              />
            </label>
          ))}
        </div>
        {error && <Notice tone="bad">{error}</Notice>}
        {row.decided && !isEdited ? (
          <DecidedNotice decided={row.decided} />
        ) : broken ? (
          <>
            <Notice tone="warn">{broken}</Notice>
            <Button kind="danger" onClick={() => save(true)}>
              Save it all the same
            </Button>
          </>
        ) : (
          <Button kind="primary" type="submit" keys={isEdited ? 'Enter' : 'y'}>
            {isEdited ? 'Save, and confirm the rest' : 'All of these are right'}
          </Button>
        )}
      </form>
    </section>
  );
}
