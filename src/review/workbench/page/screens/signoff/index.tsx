import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Agreement, SignoffState } from '../../../../../pack/report/signoff.js';
import type { FamilyRow, SignoffList } from '../../../routes/signoff/index.js';
import { del, useGet } from '../../api.js';
import { href } from '../../navigation.js';
import type { Screen } from '../../screen.js';
import { needReviewer, refreshStatus, useStatus } from '../../status.js';
import { attempt } from '../../toast.js';
import { Badge, Card, Empty, Loaded, Notice, Page, type Tone } from '../../ui.js';
import { plural, sentence } from '../desk/words.js';
import { Judge } from './judge.js';

const STATES: Record<SignoffState, [words: string, tone?: Tone]> = {
  signed: ['Signed', 'good'],
  'model-labelled': ['Model-labelled', 'info'],
  stale: ['Out of date', 'warn'],
  unsigned: ['Not signed', 'warn'],
  unreviewed: ['Unreviewed'],
};

type TakeBack = (path: string) => void;

function Families(): JSX.Element {
  const list = useGet<SignoffList>('signoff');
  useEffect(list.reload, [JSON.stringify(useStatus().reviewer)]);
  const takeBack: TakeBack = (path) =>
    attempt(async () => {
      if (!(await needReviewer())) return;
      await del(`signoff/${path}`);
      list.reload();
      await refreshStatus();
    });
  return (
    <Page
      title="Sign off"
      lead="Judge a few answers in each family without seeing their score. Sign it if the verifier grades as you would."
    >
      <Loaded of={list}>
        {({ families, rejections }) => (
          <>
            <HeldBack families={families} />
            {families.length === 0 ? (
              <Empty title="This batch has no task to sign">
                The overview says what evidence each family lacks.
              </Empty>
            ) : (
              <Card>
                <table class="signoff">
                  <thead>
                    <tr>
                      <th>Family</th>
                      <th class="num">Tasks</th>
                      <th>State</th>
                      <th>Agrees with the verifier</th>
                      <th>Signed by</th>
                      <th />
                    </tr>
                  </thead>
                  <tbody>{families.map((row) => familyRow(row, takeBack))}</tbody>
                </table>
              </Card>
            )}
            {rejections.length > 0 && (
              <Card title="Rejected tasks">
                <table>
                  <tbody>{rejections.map((rejection) => rejectionRow(rejection, takeBack))}</tbody>
                </table>
              </Card>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function HeldBack({ families }: { families: FamilyRow[] }): JSX.Element | null {
  const held = families.reduce((total, row) => total + row.held, 0);
  if (held === 0) return null;
  const isEmpty = families.every((row) => row.held === row.tasks);
  return (
    <Notice tone="warn">
      <b>{isEmpty ? 'The pack has no task yet. ' : ''}</b>
      {`This recipe delivers only families that a person has signed, so it holds back ${plural(held, 'proven task')}. You can still play and judge them. Sign a family, then rebuild.`}
    </Notice>
  );
}

const share = ({ agreed, judged }: Agreement): string => `${agreed} of ${judged}`;

function familyRow(row: FamilyRow, takeBack: TakeBack): JSX.Element {
  const [words, tone] = STATES[row.state];
  const agreement = [
    row.people.judged > 0 && share(row.people),
    row.models.judged > 0 && `${share(row.models)}, model-labelled`,
  ];
  return (
    <tr key={row.family}>
      <td>{row.title}</td>
      <td class="num">{row.tasks}</td>
      <td>
        <Badge tone={tone}>{words}</Badge>{' '}
        {row.held > 0 && (
          <span class="muted small">{row.state === 'signed' ? 'rebuild to deliver' : 'held back'}</span>
        )}
        {row.stale && <div class="muted small">{sentence(row.stale)}</div>}
      </td>
      <td>{agreement.filter(Boolean).join('; ')}</td>
      <td>{row.signers.map(({ name, role }) => `${name} (${role})`).join(', ')}</td>
      <td class="num">
        {row.signed && (
          <button
            type="button"
            class="desk-link"
            onClick={() => takeBack(`families/${encodeURIComponent(row.family)}/signature`)}
          >
            Unsign
          </button>
        )}
        <a class="desk-link" href={href('desk', 'family', row.family)}>
          Play
        </a>
        <a class="desk-link" href={href('signoff', row.family)} aria-label={`Judge ${row.title}`}>
          <b>Judge</b>
        </a>
      </td>
    </tr>
  );
}

function rejectionRow(
  { task, title, note, by, inPack }: SignoffList['rejections'][number],
  takeBack: TakeBack,
): JSX.Element {
  return (
    <tr key={task}>
      <td>
        {title} <span class="mono muted">{task}</span>
      </td>
      <td class="desk-words">{note}</td>
      <td>{by.name}</td>
      <td class="muted">{inPack ? 'Leaves at the next rebuild' : 'Out of the pack'}</td>
      <td class="num">
        <button
          type="button"
          class="desk-link"
          onClick={() => takeBack(`rejections/${encodeURIComponent(task)}`)}
        >
          Take back
        </button>
      </td>
    </tr>
  );
}

export const signoffScreen: Screen = {
  id: 'signoff',
  title: 'Sign off',
  css: '.signoff .desk-link { margin-left: 14px; }',
  View: ({ path: [family] }) => (family ? <Judge key={family} family={family} /> : <Families />),
};
