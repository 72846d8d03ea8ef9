import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { messageOf } from '../../../../../model/errors.js';
import type { ToolDescription } from '../../../../../runtime/tool.js';
import { Button, Notice } from '../../ui.js';
import { argumentOf, asEdited, type Schema, typeOf } from './schema.js';
import { DeskContext, type Selection, type Work } from './state.js';
import { Named, Value } from './values.js';
import { isId, isRecord, titled } from './words.js';

interface Control {
  name: string;
  /** For screen readers, where the control has no label of its own. */
  label: string;
  schema: Schema;
  value: unknown;
  onValue(value: unknown): void;
}

const reveal = (result: HTMLElement | null): void => result?.scrollIntoView({ block: 'nearest' });

/** A form made from a tool's schema. `given` are arguments that the desk fills in. */
export function ToolForm(props: {
  tool: ToolDescription;
  given?: Record<string, string>;
  work: Work;
}): JSX.Element {
  const { tool, given = {}, work } = props;
  const whole = tool.parameters as Schema;
  const open = Object.entries(whole.properties ?? {}).filter(([name]) => !(name in given));
  const schema = { ...whole, properties: Object.fromEntries(open) };
  const [item = ''] = Object.values(given);
  const typed = work.forms[`${item} ${tool.name}`]?.typed ?? {};
  const setTyped = (next?: unknown): void => work.fill(item, tool.name, next);
  const [outcome, setOutcome] = useState<{ result?: unknown; error?: string; busy?: true }>({});
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (outcome.busy) return;
    setOutcome({ busy: true });
    try {
      const filled = argumentOf(schema, typed);
      const result = await work.call({
        tool: tool.name,
        arguments: { ...given, ...(isRecord(filled) && filled) },
      });
      const { write, ...rest } = isRecord(result) ? result : { write: undefined, result };
      if (write) setTyped();
      setOutcome({ result: Object.keys(rest).length > 0 ? rest : undefined });
    } catch (error) {
      setOutcome({
        error: messageOf(error).replaceAll(
          'Invalid input: expected string, received undefined',
          'fill this in',
        ),
      });
    }
  };
  return (
    <form class="desk-form" aria-label={titled(tool.name)} onSubmit={submit}>
      <p class="muted small">{tool.description}</p>
      <Fields name="" label="" schema={schema} value={typed} onValue={setTyped} />
      {outcome.error && <Notice tone="bad">{outcome.error}</Notice>}
      <div class="desk-submit">
        <Button type="submit" kind="primary">
          {props.given ? titled(tool.name) : 'Look up'}
        </Button>
      </div>
      {outcome.result !== undefined && (
        <div ref={reveal}>
          <Value value={outcome.result} />
        </div>
      )}
    </form>
  );
}

function Fields({ schema, value, onValue }: Control): JSX.Element {
  const values = isRecord(value) ? value : {};
  return (
    <>
      {Object.entries(schema.properties ?? {}).map(([name, given]) => {
        const inner = asEdited(given);
        const hint = hintOf(inner);
        return (
          <div class="field" key={name}>
            <span>
              {titled(name)} {!schema.required?.includes(name) && <small class="muted">optional</small>}
            </span>
            <Input
              name={name}
              label={titled(name)}
              schema={inner}
              value={values[name]}
              onValue={(next) => onValue({ ...values, [name]: next })}
            />
            {hint && <small class="muted">{hint}</small>}
          </div>
        );
      })}
    </>
  );
}

/** A description is written for an agent, which handles ids and has tools where a person has the reader. */
function hintOf({ description = '' }: Schema): string {
  return description
    .replace(/^The id of (\w)/, (_, first: string) => first.toUpperCase())
    .replace(', or of its', ', or its')
    .replace(/,? (as|from) list_\w+( gives it)?/, '');
}

function Input(control: Control): JSX.Element {
  const { label, schema, value, onValue } = control;
  const type = typeOf(schema);
  if (type === 'array') return <Lines {...control} />;
  if (type === 'object') return <Fields {...control} />;
  if (type === 'boolean')
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={value === true}
        onChange={(event) => onValue(event.currentTarget.checked)}
      />
    );
  if (control.name === 'text')
    return (
      <textarea
        aria-label={label}
        class="mono"
        rows={4}
        value={String(value ?? '')}
        onInput={(event) => onValue(event.currentTarget.value)}
      />
    );
  if (!schema.enum) return <Text {...control} />;
  return (
    <select
      aria-label={label}
      value={String(value ?? '')}
      onChange={(event) => onValue(event.currentTarget.value)}
    >
      <option value="">Choose…</option>
      {schema.enum.map(String).map((option) => (
        <option key={option} value={option}>
          {titled(option)}
        </option>
      ))}
    </select>
  );
}

function Text({ name, label, schema, value, onValue }: Control): JSX.Element {
  const { selection } = useContext(DeskContext);
  const { description = '' } = schema;
  if (isId(value)) {
    return (
      <span class="row desk-chosen">
        <span class="grow clip">
          <Named id={value} />
        </span>
        <button type="button" class="desk-link" aria-label={`Clear ${label}`} onClick={() => onValue('')}>
          ✕
        </button>
      </span>
    );
  }
  const kinds = kindsTaken(name, description);
  const offered = kinds.find((kind) => selection[kind]);
  const isDate = /^[^.]*(\. A|, a)s YYYY-MM-DD|^As YYYY/.test(description);
  return (
    <span class="row">
      <input
        class="grow"
        aria-label={label}
        value={String(value ?? '')}
        placeholder={kinds.length > 0 ? 'Pick it in the reader' : isDate ? 'YYYY-MM-DD' : ''}
        onInput={(event) => onValue(event.currentTarget.value)}
      />
      {offered && (
        <Button
          title="Takes what you last opened or clicked in the reader"
          onClick={() => onValue(selection[offered])}
        >
          Use {offered}
        </Button>
      )}
    </span>
  );
}

/** What a field can take from the reader, the closest fit first. */
function kindsTaken(name: string, description: string): (keyof Selection)[] {
  if (name === 'folder' || name === 'sheet' || name === 'cell') return [name];
  if (!/\bid of\b/.test(description)) return [];
  return /\brow\b/.test(description) ? ['row', 'document'] : ['document'];
}

/** A list. Flat members, such as a journal's lines, stand in a grid under their headings. */
function Lines({ name, label, schema, value, onValue }: Control): JSX.Element {
  const member = asEdited(schema.items ?? {});
  const given = Array.isArray(value) ? value : [];
  const lines = Array.from(
    { length: Math.max(given.length, schema.minItems ?? 1) },
    (_, at): unknown => given[at],
  );
  const columns = Object.entries(member.properties ?? {}).map(
    ([key, inner]) => [key, asEdited(inner)] as const,
  );
  const widths = columns.map(([, { description = '' }]) =>
    /\bid of\b/.test(description) ? 'minmax(0, 3fr)' : 'minmax(0, 1fr)',
  );
  const cells = (line: unknown, at: number): JSX.Element[] => {
    const set = (next: unknown): void => onValue(lines.with(at, next));
    if (columns.length === 0)
      return [
        <Input
          key={at}
          name={name}
          label={`${label} ${at + 1}`}
          schema={member}
          value={line}
          onValue={set}
        />,
      ];
    const values = isRecord(line) ? line : {};
    return columns.map(([key, inner]) => (
      <Input
        key={`${at} ${key}`}
        name={key}
        label={`${titled(key)} ${at + 1}`}
        schema={inner}
        value={values[key]}
        onValue={(next) => set({ ...values, [key]: next })}
      />
    ));
  };
  return (
    <div class="desk-lines" style={{ gridTemplateColumns: widths.join(' ') || 'minmax(0, 1fr)' }}>
      {columns.map(([key, inner]) => (
        <small key={key} class="muted clip" title={hintOf(inner)}>
          {titled(key)}
        </small>
      ))}
      {lines.flatMap(cells)}
      <button
        type="button"
        class="desk-link small"
        data-repeats
        onClick={() => onValue([...lines, undefined])}
      >
        {typeOf(member) === 'array' ? 'Add a row' : 'Add a line'}
      </button>
    </div>
  );
}
