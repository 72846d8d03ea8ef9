import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Call, QueueItem } from '../../../../../model/task.js';
import type { ToolDescription } from '../../../../../runtime/tool.js';
import type { DeskView } from '../../../routes/desk/index.js';
import type { Label } from '../../../routes/desk/reading.js';
import { useKept } from '../../drafts.js';
import { Pane, type Shown } from './pane.js';
import type { Schema } from './schema.js';
import { DeskContext, type DeskServices, type Selection, useLabeller, type Work } from './state.js';
import { Named } from './values.js';
import { isId, itemArgumentIn } from './words.js';

/** The desk has controls of its own for these. */
const BUILT_IN = new Set(['list_items', 'list_documents', 'search', 'read_document', 'undo', 'finish']);
const IDS = /((?:doc|row)_[0-9a-f]{12})/;
const LAYOUTS = { stacked: 'Stacked', beside: 'Side by side', single: 'One pane' };

export const itemArgumentOf = ({ parameters }: ToolDescription): string | undefined =>
  itemArgumentIn((parameters as Schema).properties ?? {});

interface Props {
  view: DeskView;
  work: Work;
  /** Its documents open in the reader. */
  item?: QueueItem;
  /** An answer that is being judged. What it names opens beside the item. */
  answer?: Call[];
  title: ComponentChildren;
  actions?: ComponentChildren;
  /** The column beside the reader. */
  children: ComponentChildren;
}

/** The brief above, the work on the left, and two windows on the documents. */
export function Desk({ view, work, item, answer = [], title, actions, children }: Props): JSX.Element {
  const [layout, setLayout] = useKept<string>('desk layout', 'stacked');
  const [isBriefOpen, setBriefOpen] = useState(false);
  const [first, setFirst] = useState<Shown>({ tab: 'files' });
  const [second, setSecond] = useState<Shown>({ tab: 'files' });
  const [selection, setSelection] = useState<Selection>({});
  const labelOf = useLabeller(work.deskRef);
  useEffect(() => {
    let wanted = true;
    const named = [item?.id, ...Object.values(item?.facts ?? {}), JSON.stringify(answer), view.brief].join(
      ' ',
    );
    const ids = named.split(IDS).filter(isId);
    const { sheet, cells, cell } = { ...answer[0]?.arguments, ...item?.facts };
    const shownAt = ({ document, row }: Label): Shown => ({
      ...{ tab: 'document', document, row },
      ...(document === item?.facts.workbook &&
        typeof sheet === 'string' && { sheet, cells: String(cells ?? cell ?? '') }),
    });
    void Promise.all(ids.map(labelOf)).then((labels) => {
      const [own, ...others] = labels.flatMap((label) => label ?? []);
      const other = others.find(({ document }) => document !== own?.document);
      if (wanted && own) setFirst(shownAt(own));
      // A book that the person has searched or filtered stays as it is.
      if (wanted && other)
        setSecond((now) => (now.document === other.document && !other.row && !sheet ? now : shownAt(other)));
    });
    return () => {
      wanted = false;
    };
  }, [item?.id, labelOf]);
  const open: DeskServices['open'] = ({ document, row }) => {
    const isFirst = layout === 'single' || (first.tab === 'document' && first.document === document);
    (isFirst ? setFirst : setSecond)({ tab: 'document', document, row });
    setSelection({ document, row });
  };
  const tools = view.tools.filter((tool) => !BUILT_IN.has(tool.name) && !itemArgumentOf(tool));
  const shared = { work, tools, selection, onSelect: setSelection };
  return (
    <DeskContext.Provider value={{ labelOf, open, selection }}>
      <div class="desk">
        <header class="row">
          <h1 class="clip">{title}</h1>
          <span class="grow muted clip">{view.date && `The morning of ${view.date}`}</span>
          <select
            aria-label="Layout"
            value={layout}
            onChange={(event) => setLayout(() => event.currentTarget.value)}
          >
            {Object.entries(LAYOUTS).map(([value, words]) => (
              <option key={value} value={value}>
                {words}
              </option>
            ))}
          </select>
          {actions}
        </header>
        <section class="row desk-brief" aria-label="Brief">
          <p class={`grow ${isBriefOpen ? 'open' : ''}`}>
            {view.brief.split(IDS).map((part, at) => (isId(part) ? <Named key={at} id={part} /> : part))}
          </p>
          <button
            type="button"
            class="desk-link small"
            aria-expanded={isBriefOpen}
            onClick={() => setBriefOpen(!isBriefOpen)}
          >
            {isBriefOpen ? 'Less' : 'Whole brief'}
          </button>
        </section>
        <div class="desk-side">{children}</div>
        <div class={`desk-reader ${layout}`}>
          <Pane name="First pane" {...shared} shown={first} onShow={setFirst} />
          {layout !== 'single' && <Pane name="Second pane" {...shared} shown={second} onShow={setSecond} />}
        </div>
      </div>
    </DeskContext.Provider>
  );
}
