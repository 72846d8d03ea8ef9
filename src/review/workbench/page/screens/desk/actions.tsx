import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ToolDescription } from '../../../../../runtime/tool.js';
import { attempt } from '../../toast.js';
import { itemArgumentOf } from './desk.js';
import { ToolForm } from './form.js';
import type { Work } from './state.js';
import { callsFor, Written } from './values.js';
import { titled } from './words.js';

/** What can be done with an item. Holding it back comes last. */
export function Actions({
  item,
  tools,
  work,
}: {
  item: string;
  tools: ToolDescription[];
  work: Work;
}): JSX.Element {
  const offered = tools
    .filter(itemArgumentOf)
    .sort((a, b) => Number(a.name === 'flag') - Number(b.name === 'flag'));
  const [chosen, choose] = useState<string>();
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
