import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { LISTED } from '../../../../../anonymise/review/reasons.js';
import { counted } from '../../../../../pack/report/figures.js';
import type { DecisionOf } from '../../../../../workspace/review-decisions.js';
import type { TermQueue } from '../../../../decisions/index-writer.js';
import { LIKELY_FALSE_HIT } from '../../../../decisions/queues.js';
import type { TermPlace, TermRow } from '../../../routes/privacy/terms.js';
import { useGet } from '../../api.js';
import { useKeys } from '../../keys.js';
import { href } from '../../navigation.js';
import { decide, typeName } from '../../review/deciding.js';
import { DecidedNotice, KeyHints, RiskBadge } from '../../review/parts.js';
import { type Queue, QueueFilter, QueueList, useQueue } from '../../review/queue.js';
import { Badge, Button, Empty, Loaded } from '../../ui.js';
import { CaseChoice, goesInAnyCase, MarkDialog, MergeDialog } from './dialogs.js';

type Actions = { term: TermRow; queue: Queue<TermRow> };

const STATES = { open: 'Open', decided: 'Decided', all: 'All' };

function MissedActions({ term, queue }: Actions): JSX.Element {
  const { text, isCommonWord } = term;
  const [anyCase, setAnyCase] = useState(goesInAnyCase(text, isCommonWord));
  const [isEditing, setEditing] = useState(false);
  const mark = (type: DecisionOf<'name'>['type']) => () =>
    queue.settle(() => decide({ kind: 'name', text, type, anyCase }));
  const other = term.type === 'ID_NUMBER' ? 'ID_NUMBER' : 'NAME';
  const types = { p: 'PERSON', o: 'ORG', l: 'PLACE', n: other } as const;
  const harmless = (): unknown => queue.settle(() => decide({ kind: 'harmless', text }));
  useKeys({
    ...Object.fromEntries(Object.entries(types).map(([key, type]) => [key, mark(type)])),
    h: harmless,
    e: () => setEditing(true),
    c: () => setAnyCase(!anyCase),
  });
  return (
    <>
      <div class="row wrap">
        <span class="muted">Replace as</span>
        {Object.entries(types).map(([key, type]) => (
          <Button key={key} keys={key} onClick={mark(type)}>
            {type === 'NAME' ? 'Other' : typeName(type)}
          </Button>
        ))}
        <span class="grow" />
        <Button keys="h" onClick={harmless}>
          Harmless
        </Button>
      </div>
      <div class="row">
        <div class="grow">
          <CaseChoice anyCase={anyCase} isCommonWord={isCommonWord} onChange={setAnyCase} />
        </div>
        <Button kind="quiet" keys="e" onClick={() => setEditing(true)}>
          Other wording
        </Button>
      </div>
      {isEditing && <MarkDialog text={text} type={term.type} onClose={() => setEditing(false)} />}
    </>
  );
}

function ReplacedActions({ term: { text, why }, queue }: Actions): JSX.Element {
  const [isMerging, setMerging] = useState(false);
  const keep = (): unknown => queue.settle(() => decide({ kind: 'keep', text }));
  const release = (): unknown => queue.settle(() => decide({ kind: 'release', text }));
  useKeys({ y: keep, f: release, g: () => setMerging(true) });
  return (
    <div class="row wrap">
      <Button keys="y" onClick={keep}>
        Rightly replaced
      </Button>
      <Button keys="g" onClick={() => setMerging(true)}>
        Merge with another
      </Button>
      <span class="grow" />
      <Button kind="danger" keys="f" disabled={why === LISTED} onClick={release}>
        False hit: deliver it as it is
      </Button>
      {isMerging && <MergeDialog text={text} onClose={() => setMerging(false)} />}
    </div>
  );
}

function Places({ term }: { term: TermRow }): JSX.Element {
  const places = useGet<TermPlace[]>(`privacy/terms/${term.n}`);
  const address = ({ document, start }: TermPlace): string =>
    href('privacy', 'documents', document, ...(start === null ? [] : [start]));
  const [first] = places.data ?? [];
  useKeys({ Enter: () => first && location.assign(address(first)) });
  return (
    <div class="list places">
      <Loaded of={places}>
        {(all) =>
          all.map((place) => (
            <a key={`${place.document} ${place.start} ${place.before}`} href={address(place)}>
              <div class="context">
                {place.before}
                <mark>{place.text}</mark>
                {place.after}
              </div>
              <div class="small muted clip">
                {place.start === null ? 'In a file or folder name' : place.path}
                {!place.delivered && ' (not delivered)'}
              </div>
            </a>
          ))
        }
      </Loaded>
    </div>
  );
}

function Term({ term, queue, isStanding }: Actions & { isStanding: boolean }): JSX.Element {
  const Decide = isStanding ? MissedActions : ReplacedActions;
  return (
    <section class="card pane">
      <div>
        <h2 class="term">
          {term.text}
          {term.surrogate && <span class="muted"> → {term.surrogate}</span>}
        </h2>
        <p class="muted">
          {isStanding ? 'Left standing' : `Replaced as ${typeName(term.type).toLowerCase()}`}: {term.why}.{' '}
          {`${counted(term.places, isStanding ? 'suspect place' : 'place')} in ${counted(term.documents, 'document')}.`}
        </p>
      </div>
      {term.decided ? (
        <DecidedNotice decided={term.decided} />
      ) : (
        <Decide key={term.key} term={term} queue={queue} />
      )}
      <h3>
        Where the originals have it <span class="muted">(places that read alike are shown once)</span>
      </h3>
      <Places term={term} />
    </section>
  );
}

export function Terms({ of }: { of: TermQueue }): JSX.Element {
  const queue = useQueue<TermRow>('privacy/terms', { queue: of });
  const isStanding = of === 'standing';
  const badgeOf = ({ decided, score }: TermRow): JSX.Element | false => {
    if (decided) return <Badge tone="good">Decided</Badge>;
    return isStanding ? (
      <RiskBadge risk={score} />
    ) : (
      score >= LIKELY_FALSE_HIT && <Badge tone="warn">Doubtful</Badge>
    );
  };
  return (
    <>
      <div class="fill split">
        <div class="pane">
          <QueueFilter queue={queue} states={STATES} placeholder="Find a term" />
          <QueueList queue={queue}>
            {(term) => (
              <>
                <div class="row">
                  <b class="grow clip">{term.text}</b>
                  {badgeOf(term)}
                </div>
                <div class="small muted clip">{`${counted(term.places, 'place')} · ${term.why}`}</div>
              </>
            )}
          </QueueList>
        </div>
        {queue.current ? (
          <Term term={queue.current} queue={queue} isStanding={isStanding} />
        ) : (
          queue.fetched.data && (
            <Empty title="No term to show">
              {isStanding &&
                'A name that looks like any other word is not listed here. Search for it under Documents, and read the random sample.'}
            </Empty>
          )
        )}
      </div>
      <KeyHints
        hints={[
          ['j k', 'move'],
          ['Enter', 'open the document'],
          ...(isStanding ? [['c', 'lower case too'] as [string, string]] : []),
          ['u', 'undo'],
          ['/', 'find'],
          ['v', 'open or decided'],
          ['[ ]', 'tabs'],
        ]}
      />
    </>
  );
}
