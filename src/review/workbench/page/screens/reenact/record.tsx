import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { unique } from '../../../../../model/collections.js';
import type { DeskView } from '../../../routes/desk/index.js';
import type { Update } from '../../drafts.js';
import { needReviewer } from '../../status.js';
import { Button, Loaded } from '../../ui.js';
import { Actions, FinishButton, Writes } from '../desk/actions.js';
import { Desk } from '../desk/desk.js';
import { DeskContext, type Progress, usePost, useWork, type Work } from '../desk/state.js';
import { Named } from '../desk/values.js';
import { itemArgumentIn, plural } from '../desk/words.js';
import { Confirm } from './confirm.js';
import { DeleteButton } from './delete.js';
import type { OpenDeskRef } from './setup.js';

const WORKBOOK_TOOLS = ['set_cell', 'insert_row'];

export interface Draft extends Progress {
  desk: OpenDeskRef;
  /** The brief as it was last edited. The desk keeps the first, so that typing does not open it anew. */
  brief: string;
  /** The ids of the changes that were unticked. */
  ignored: string[];
}

export interface Props {
  draft: Draft;
  onEdit: Update<Draft>;
  /** Called once it is saved or thrown away. */
  onEnd(): void;
}

export function Record(props: Props): JSX.Element {
  const view = usePost<DeskView>('desk/open', { deskRef: props.draft.desk });
  return (
    <>
      <Loaded of={view}>{(data) => <Recording {...props} view={data} />}</Loaded>
      {view.error && <Button onClick={props.onEnd}>Discard this re-enactment</Button>}
    </>
  );
}

function Recording({ draft, onEdit, onEnd, view }: Props & { view: DeskView }): JSX.Element {
  const work = useWork(draft.desk, draft, (change) => onEdit((last) => ({ ...last, ...change(last) })));
  const [isConfirming, setConfirming] = useState(false);
  if (isConfirming) return <Confirm {...{ draft, onEdit, onEnd }} onBack={() => setConfirming(false)} />;
  const actions = (
    <>
      <DeleteButton label="Discard" question="Discard this re-enactment?" onConfirm={async () => onEnd()} />
      <FinishButton
        work={work}
        disabled={work.standing.length === 0}
        onFinish={async () => setConfirming(await needReviewer())}
      >
        {`Review ${plural(work.standing.length, 'change')}`}
      </FinishButton>
    </>
  );
  return (
    <Desk
      {...{ work, actions }}
      view={{ ...view, brief: draft.brief }}
      item={view.items[0]}
      title="Re-enactment"
    >
      <WorkList view={view} work={work} />
    </Desk>
  );
}

/** There is no queue: the work is on whatever was last opened or clicked, until that is pinned. */
function WorkList({ view, work }: { view: DeskView; work: Work }): JSX.Element {
  const { selection } = useContext(DeskContext);
  const [workbook] = view.items;
  const [pinned, pin] = useState<string | undefined>(workbook?.id);
  const chosen = selection.row ?? selection.document;
  const touched = work.standing.map(({ call }) =>
    String(call.arguments[itemArgumentIn(call.arguments) ?? '']),
  );
  const items = unique([...(workbook ? [workbook.id] : []), ...touched, ...(pinned ? [pinned] : [])]);
  const isWorkbook = pinned !== undefined && pinned === workbook?.id;
  const tools = view.tools.filter(({ name }) => WORKBOOK_TOOLS.includes(name) === isWorkbook);
  const named = (id: string): JSX.Element => (
    <Named id={id === workbook?.id ? (workbook.facts.workbook ?? id) : id} plain />
  );
  return (
    <>
      {chosen && chosen !== pinned ? (
        <Button onClick={() => pin(chosen)}>
          {`Work on this ${selection.row ? 'row' : 'document'}:`}
          <span class="clip muted">{named(chosen)}</span>
        </Button>
      ) : (
        <p class="muted reenact-hint">{`Open ${items.length > 0 ? 'another' : 'a'} document or click a row to work on it.`}</p>
      )}
      {items.length > 0 && (
        <nav class="list desk-queue" aria-label="Worked on">
          {items.map((id) => (
            <button
              type="button"
              key={id}
              class="clip small"
              aria-current={id === pinned}
              onClick={() => pin(id)}
            >
              {named(id)}
            </button>
          ))}
        </nav>
      )}
      {pinned && (
        <section class="card desk-card" aria-label="Item">
          <b>{isWorkbook ? named(pinned) : <Named id={pinned} />}</b>
          <Writes item={pinned} work={work} />
          <Actions key={pinned} item={pinned} tools={tools} work={work} />
        </section>
      )}
    </>
  );
}
