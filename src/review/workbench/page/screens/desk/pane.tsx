import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ToolDescription } from '../../../../../runtime/tool.js';
import { DocumentView } from './document.js';
import { Finder } from './finder.js';
import { ToolForm } from './form.js';
import type { Selection, Work } from './state.js';
import { titled } from './words.js';

const TABS = [
  ['files', 'Files'],
  ['search', 'Results'],
  ['document', 'Document'],
  ['tools', 'Tools'],
] as const;

export interface Shown {
  tab: 'files' | 'search' | 'document' | 'tools';
  document?: string;
  row?: string;
  /** In a workbook, the sheet to open and the range to mark on it. */
  sheet?: string;
  cells?: string;
}

interface Props {
  name: string;
  work: Work;
  /** The tools that only look things up, less those for which the pane has a tab. */
  tools: ToolDescription[];
  shown: Shown;
  selection: Selection;
  onShow(shown: Shown): void;
  onSelect(selection: Selection): void;
}

/** One of the reader's two windows on the documents. */
export function Pane({ name, work, tools, shown, selection, onShow, onSelect }: Props): JSX.Element {
  const [folder, setFolder] = useState('');
  const [query, setQuery] = useState('');
  const [toolName, setToolName] = useState('calculate');
  const { tab, document, row, sheet, cells } = shown;
  const tool = tools.find((one) => one.name === toolName);
  const tabs = TABS.filter(([id]) => (id !== 'search' || query) && (id !== 'document' || document));
  const search = (event: Event & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const words = event.currentTarget.querySelector('input')?.value.trim() ?? '';
    setQuery(words);
    onShow({ ...shown, tab: words ? 'search' : 'files' });
  };
  return (
    <section class="desk-pane" aria-label={name}>
      <div class="row desk-bar">
        {tabs.map(([id, words]) => (
          <button
            type="button"
            key={id}
            class="desk-chip"
            aria-pressed={tab === id}
            onClick={() => {
              onShow({ ...shown, tab: id });
              if (id === 'document') onSelect({ document, row });
            }}
          >
            {words}
          </button>
        ))}
        <form class="grow desk-search" onSubmit={search}>
          <input type="search" aria-label="Search" placeholder="Search all documents" maxLength={200} />
        </form>
      </div>
      {(tab === 'files' || tab === 'search') && (
        <Finder
          key={`${tab} ${query} ${folder}`}
          {...{ deskRef: work.deskRef, folder, query: tab === 'search' ? query : '' }}
          onFolder={(next) => {
            setFolder(next);
            onSelect({ ...selection, folder: next });
          }}
          onOpen={(place) => {
            onShow({ tab: 'document', document: place.document, row: place.row });
            onSelect({ document: place.document, row: place.row });
          }}
        />
      )}
      {tab === 'document' && document && (
        <DocumentView
          key={`${document} ${row} ${sheet} ${cells}`}
          {...{
            deskRef: work.deskRef,
            start: { document, row, sheet, cells },
            selected: selection.document === document ? selection.row : row,
          }}
          onPick={(picked) => onSelect({ document, ...picked })}
        />
      )}
      {tab === 'tools' && (
        <div class="scroll stack desk-pad">
          <select
            aria-label="Tool"
            value={toolName}
            onChange={(event) => setToolName(event.currentTarget.value)}
          >
            {tools.map((one) => (
              <option key={one.name} value={one.name}>
                {titled(one.name)}
              </option>
            ))}
          </select>
          {tool && <ToolForm key={tool.name} tool={tool} work={work} />}
        </div>
      )}
    </section>
  );
}
