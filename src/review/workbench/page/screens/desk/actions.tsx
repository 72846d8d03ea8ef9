import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ToolDescription } from '../../../../../runtime/tool.js';
import { attempt } from '../../toast.js';
import { Button, Dialog } from '../../ui.js';
import { itemArgumentOf } from './desk.js';
import { ToolForm } from './form.js';
import type { Work } from './state.js';
import { callsFor, Value, Written } from './values.js';
import { isRecord, titled } from './words.js';

function holdsText(typed: unknown): boolean {
  if (Array.isArray(typed) || isRecord(typed)) return Object.values(typed).some(holdsText);
  return typeof typed === 'string' ? typed.trim() !== '' : Boolean(typed);
}

/** The items' forms that were filled in and never entered. */
export function unentered({ forms }: Work): Work['forms'][string][] {
  return Object.values(forms).filter(({ item, typed }) => item && holdsText(typed));
}

/** Ends the work, but asks first if a filled form would be left out. */
export function FinishButton(props: {
  work: Work;
  disabled?: boolean;
  onFinish(): unknown;
  children: ComponentChildren;
}): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const forms = unentered(props.work);
  const finish = (): void => {
    setAsking(false);
    props.onFinish();
  };
  return (
    <>
      <Button
        kind="primary"
        disabled={props.disabled}
        onClick={forms.length > 0 ? () => setAsking(true) : finish}
      >
        {props.children}
      </Button>
      {isAsking && (
        <Dialog title="A form is filled in, but not entered" onClose={() => setAsking(false)}>
          <p>It counts only once you have pressed the button under it.</p>
          {forms.map(({ item, tool, typed }) => (
            <div key={`${item} ${tool}`} class="desk-write">
              <b>{titled(tool)}</b>
              <Value value={typed} />
            </div>
          ))}
          <div class="row">
            <Button kind="primary" onClick={() => setAsking(false)}>
              Back to the form
            </Button>
            <Button onClick={finish}>Go on without it</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Offers the tools that work on an item, with Flag last. */
export function Actions({
  item,
  tools,
  work,
}: {
  item: string;
  tools: ToolDescription[];
  work: Work;
}): JSX.Element {
  const isJob = tools.some((tool) => itemArgumentOf(tool) === 'file');
  const offered = tools
    .filter((tool) => (isJob ? itemArgumentOf(tool) === 'file' : itemArgumentOf(tool)))
    .sort((a, b) => Number(a.name === 'flag') - Number(b.name === 'flag'));
  const [chosen, choose] = useState(unentered(work).find((form) => form.item === item)?.tool);
  const tool = offered.find(({ name }) => name === chosen) ?? offered[0];
  return (
    <>
      <div class="row wrap desk-chips">
        {offered.map(({ name }) => (
          <button
            type="button"
            key={name}
            class="desk-chip"
            aria-pressed={name === tool?.name}
            onClick={() => choose(name)}
          >
            {titled(name)}
          </button>
        ))}
      </div>
      {tool && (
        <ToolForm
          key={`${item} ${tool.name}`}
          tool={tool}
          given={{ [itemArgumentOf(tool) ?? '']: item }}
          work={work}
        />
      )}
    </>
  );
}

export function Writes({ item, work }: { item: string; work: Work }): JSX.Element {
  const own = work.standing.filter(({ call }) => callsFor(item, [call]).length > 0);
  return (
    <>
      {own.map(({ write, call }) => (
        <Written
          key={write}
          call={call}
          action={
            <button
              type="button"
              class="desk-link"
              onClick={() => attempt(() => work.call({ tool: 'undo', arguments: { write } }))}
            >
              Undo
            </button>
          }
        />
      ))}
    </>
  );
}
