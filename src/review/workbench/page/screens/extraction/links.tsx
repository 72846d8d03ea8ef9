import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { LinkType } from '../../../../../model/linkage.js';
import type { LinkDetail, LinkEnd } from '../../../../decisions/link-questions.js';
import type { QuestionRow } from '../../../routes/extraction/questions.js';
import { useRemembered } from '../../drafts.js';
import { useKeys } from '../../keys.js';
import { submit } from '../../review/deciding.js';
import { DecidedNotice, useReveal } from '../../review/parts.js';
import type { Queue } from '../../review/queue.js';
import { attempt } from '../../toast.js';
import { Button, Kbd } from '../../ui.js';
import { Original } from './original.js';

type Row = QuestionRow<LinkDetail>;

const QUESTIONS: Partial<Record<LinkType, string>> = {
  pays: 'What does it pay?',
  books: 'What does its entry book?',
  registers: 'What does it log?',
  credits: 'Which invoice does it correct?',
  bills: 'What does it charge for?',
  delivers: 'Which order does it fulfil?',
  announces: 'Which payment does it explain?',
};
const NUMBER_KEYS = 9;

function End({ end, rivals = [] }: { end: LinkEnd; rivals?: string[] }): JSX.Element {
  return (
    <span class="grow">
      <span class="row">
        <span class="grow">{end.date ?? 'Undated'}</span>
        <b class="num">{end.amount}</b>
      </span>
      <span class="small muted words">{`${end.type.replace('_', ' ')}: ${end.words}`}</span>
      {rivals.map((rival) => (
        <span key={rival} class="small words rival">
          Also claimed by {rival}
        </span>
      ))}
    </span>
  );
}

export function Links({ row, queue }: { row: Row; queue: Queue<Row> }): JSX.Element {
  const { type, from, candidates } = row.detail;
  const saved = row.decided?.decision.kind === 'link' ? row.decided.decision.accepted : undefined;
  const [ticked, setTicked] = useRemembered(
    row.slot,
    candidates.length === 1 ? candidates.map(({ id }) => id) : [],
  );
  const chosen = saved ?? ticked;
  const [at, setAt] = useState(
    Math.max(
      0,
      candidates.findIndex(({ id }) => chosen.includes(id)),
    ),
  );
  const shown = candidates[at];
  const toggle = (position: number): void => {
    const id = candidates[position]?.id;
    if (!id) return;
    setAt(position);
    if (!saved)
      setTicked((last) => (last.includes(id) ? last.filter((other) => other !== id) : [...last, id]));
  };
  const save = (ids: string[]) => () =>
    queue.settle(() => attempt(() => submit('extraction/links', { slot: row.slot, accepted: ids })));
  useKeys({
    ...Object.fromEntries(
      candidates.slice(0, NUMBER_KEYS).map((_, position) => [position + 1, () => toggle(position)]),
    ),
    ArrowRight: () => setAt(Math.min(at + 1, candidates.length - 1)),
    ArrowLeft: () => setAt(Math.max(at - 1, 0)),
    ' ': () => toggle(at),
    ...(!row.decided && { y: chosen.length > 0 ? save(chosen) : undefined, x: save([]) }),
  });
  const list = useReveal<HTMLDivElement>('[aria-current]', 'nearest', [at]);
  return (
    <section class="card question">
      <div class="pane ends">
        <Original document={from.document} spots={[from]} current={from} />
        {shown && <Original key={shown.document} document={shown.document} spots={[shown]} current={shown} />}
      </div>
      <div class="pane answer">
        <div class="row">
          <End end={from} />
        </div>
        <h2>{QUESTIONS[type] ?? 'What does it belong to?'}</h2>
        <div class="list candidates" ref={list}>
          {candidates.map((end, position) => (
            <label key={end.id} class="row" aria-current={position === at || undefined}>
              <input
                type="checkbox"
                tabIndex={-1}
                checked={chosen.includes(end.id)}
                disabled={saved !== undefined}
                onChange={(event) => {
                  event.currentTarget.blur();
                  toggle(position);
                }}
              />
              <End end={end} rivals={end.rivals} />
              {position < NUMBER_KEYS && <Kbd>{position + 1}</Kbd>}
            </label>
          ))}
        </div>
        {row.decided ? (
          <DecidedNotice decided={row.decided} />
        ) : (
          <>
            <Button kind="primary" keys="y" disabled={chosen.length === 0} onClick={save(chosen)}>
              Confirm the link
            </Button>
            <Button keys="x" onClick={save([])}>
              None of these
            </Button>
          </>
        )}
      </div>
    </section>
  );
}
