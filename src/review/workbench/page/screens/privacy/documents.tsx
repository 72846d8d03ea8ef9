import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Comparison } from '../../../routes/privacy/comparison.js';
import type { DocumentRow } from '../../../routes/privacy/documents.js';
import { useGet } from '../../api.js';
import { useKeys } from '../../keys.js';
import { href } from '../../navigation.js';
import { decide } from '../../review/deciding.js';
import { DecidedNotice, KeyHints, RiskBadge } from '../../review/parts.js';
import { type Queue, QueueFilter, QueueList, useQueue } from '../../review/queue.js';
import { toast } from '../../toast.js';
import { Button, Loaded, Notice } from '../../ui.js';
import { SideBySide } from './side-by-side.js';

const STATES = {
  open: 'Not read yet',
  decided: 'Read or withheld',
  all: 'All delivered',
  paths: 'By original path',
  'left-out': 'Left out',
};

const addressOf = (id: string, ...place: number[]): string => href('privacy', 'documents', id, ...place);

/** A document that a search found opens at the hit. */
const addressOfRow = ({ id, hit }: DocumentRow): string =>
  addressOf(id ?? '', ...(hit ? [hit.start, hit.end] : []));

function Reader({
  view,
  at,
  queue,
}: {
  view: Comparison;
  at?: number;
  queue: Queue<DocumentRow>;
}): JSX.Element {
  const { document, shown, length } = view;
  const { hash, leftOut, decided, payMerged } = document;
  // Steps replace the address, so that Escape goes back to the queue that led here.
  const turn = (to: number): void => location.replace(addressOf(document.id, to));
  const [earlier, later] = [
    shown.start > 0 && (() => turn(Math.max(0, shown.start - 1000))),
    shown.end < length && (() => turn(shown.end)),
  ];
  const following = (by: 1 | -1): (() => void) => {
    const place = queue.rows.findIndex(({ id }) => id === document.id);
    const next = (
      by > 0 ? queue.rows.slice(place + 1) : queue.rows.slice(0, Math.max(0, place)).reverse()
    ).find((row) => row.deliveredPath && (row.hash !== hash || by < 0));
    return () => location.replace(next?.id ? addressOfRow(next) : href('privacy', 'documents'));
  };
  const isBusy = useRef(false);
  const settle = (kind: 'read' | 'withhold') => async () => {
    if (isBusy.current) return;
    isBusy.current = true;
    const next = following(1);
    if ((await decide({ kind, hash })) && kind === 'read') next();
    else isBusy.current = false;
  };
  const isWithheld = decided.some(({ decision }) => decision.kind === 'withhold');
  useKeys({
    ...{
      d: settle('read'),
      w: isWithheld ? undefined : settle('withhold'),
      n: following(1),
      p: following(-1),
    },
    ...{ ArrowLeft: earlier || undefined, ArrowRight: later || undefined },
  });
  return (
    <>
      {leftOut && <Notice tone="warn">Not in the pack. {leftOut}</Notice>}
      {payMerged && (
        <p class="small muted">
          People's pay or a sensitive passage was taken out first, so neither side shows it.
        </p>
      )}
      {decided.map((one) => (
        <DecidedNotice key={one.id} decided={one} />
      ))}
      <SideBySide key={shown.start} view={view} from={at}>
        {(earlier || later) && (
          <>
            <Button kind="quiet" aria-label="Earlier part" disabled={!earlier} onClick={earlier || undefined}>
              ←
            </Button>
            <span class="small muted num">{`${Math.round((100 * shown.start) / length)}–${Math.round((100 * shown.end) / length)}%`}</span>
            <Button kind="quiet" aria-label="Later part" disabled={!later} onClick={later || undefined}>
              →
            </Button>
          </>
        )}
        <Button kind="danger" keys="w" disabled={isWithheld} onClick={settle('withhold')}>
          Withhold
        </Button>
        <Button kind="primary" keys="d" onClick={settle('read')}>
          Done, next
        </Button>
      </SideBySide>
    </>
  );
}

function OneDocument(props: { id: string; place: number[]; queue: Queue<DocumentRow> }): JSX.Element {
  const {
    id,
    place: [at, until],
    queue,
  } = props;
  useKeys({ Escape: () => history.back() });
  const view = useGet<Comparison>(`privacy/documents/${encodeURIComponent(id)}`, { at, until });
  useEffect(() => {
    const place = queue.rows.findIndex((row) => row.id === id);
    if (place >= 0) queue.set({ at: place });
  }, [id]);
  return (
    <>
      <Loaded of={view}>{(data) => <Reader key={id} view={data} at={at} queue={queue} />}</Loaded>
      <KeyHints
        hints={[
          ['j k', 'findings'],
          ['s', 'next suspect'],
          ['m', 'marks the finding, or words that you select or type'],
          ['n p', 'documents'],
          ['u', 'undo'],
          ['Esc', 'back'],
        ]}
      />
    </>
  );
}

function DocumentList({ queue }: { queue: Queue<DocumentRow> }): JSX.Element {
  const open = (row?: DocumentRow): void => {
    if (row?.id && row.deliveredPath) location.assign(addressOfRow(row));
    else if (row) toast('It was left out before it was pseudonymised, so there is nothing to compare.');
  };
  useKeys({ Enter: () => queue.fetched.fresh && open(queue.current) });
  return (
    <>
      <div class="fill">
        <QueueFilter
          queue={queue}
          states={STATES}
          placeholder={
            ['paths', 'left-out'].includes(queue.show)
              ? 'Find a file by its original path'
              : 'Is a name still in the pack? Search the delivered text and paths'
          }
        />
        <QueueList queue={queue} onOpen={open}>
          {(row) => (
            <div class="document-row">
              <span class="clip">{row.path}</span>
              <span class={`small muted ${row.leftOut ? 'whole' : 'clip'}`}>
                {row.leftOut ?? row.context ?? row.why ?? 'Nothing suspect'}
              </span>
              {!row.leftOut && <RiskBadge risk={row.risk} />}
            </div>
          )}
        </QueueList>
      </div>
      <KeyHints
        hints={[
          ['j k', 'move'],
          ['Enter', 'open'],
          ['/', 'search'],
          ['v', 'change what is shown'],
          ['[ ]', 'tabs'],
        ]}
      />
    </>
  );
}

export function Documents({ path: [id, ...place] }: { path: string[] }): JSX.Element {
  const queue = useQueue<DocumentRow>('privacy/documents');
  return id ? (
    <OneDocument id={id} place={place.map((offset) => Number(offset) || 0)} queue={queue} />
  ) : (
    <DocumentList queue={queue} />
  );
}
