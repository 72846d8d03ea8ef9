import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../../../model/errors.js';
import type { EvalFolder } from '../../../routes/rollouts/index.js';
import { post, useGet } from '../../api.js';
import { go, href } from '../../navigation.js';
import type { Screen } from '../../screen.js';
import { Button, Card, Field, Notice, Page } from '../../ui.js';
import { Viewer } from './viewer.js';

function Folders(): JSX.Element {
  const known = useGet<EvalFolder[]>('rollouts').data ?? [];
  const [folder, setFolder] = useState('');
  const [error, setError] = useState<string>();
  const open = (event: Event): void => {
    event.preventDefault();
    post<EvalFolder>('rollouts', { folder }).then(
      ({ id }) => go('rollouts', id),
      (failure) => setError(messageOf(failure)),
    );
  };
  return (
    <Page title="Rollouts" lead="Step through what an agent did, and see which check failed and why.">
      <Card title="Open an eval">
        <form class="stack" onSubmit={open}>
          <Field
            label="Folder"
            hint="The --out of a run such as: deskwork eval out/pack --policy sloppy --out eval"
          >
            <input required value={folder} onInput={(event) => setFolder(event.currentTarget.value)} />
          </Field>
          {error && <Notice tone="bad">{error}</Notice>}
          <div>
            <Button type="submit" kind="primary">
              Open
            </Button>
          </div>
        </form>
      </Card>
      {known.length > 0 && <h2>Nearby, or opened before</h2>}
      {known.length > 0 && (
        <nav class="list">
          {known.map(({ id, path }) => (
            <a key={id} href={href('rollouts', id)}>
              {path}
            </a>
          ))}
        </nav>
      )}
    </Page>
  );
}

export const rolloutsScreen: Screen = {
  id: 'rollouts',
  title: 'Rollouts',
  View: ({ path: [id, ...chosen] }) => (id ? <Viewer key={id} id={id} chosen={chosen} /> : <Folders />),
  css: `
.rollouts { display: grid; grid-template: auto auto minmax(0, 1fr) / minmax(210px, 21%) minmax(210px, 21%) minmax(0, 1fr); gap: 10px 12px;
  flex: 1; min-height: 480px; height: 0; }
.rollouts > header, .rollout-filters { grid-column: 1 / -1; }
.rollouts > :is(.empty, .notice, .loading) { grid-column: 2 / -1; align-self: start; }
.rollout-filters select { max-width: 220px; }
.rollout-filters [role=status] { flex: 1 0 auto; }
.rollout-parts { display: flex; flex-direction: column; gap: 6px; min-height: 0; }
.rollout-parts .desk-queue { max-height: 190px; }
.rollout-parts .desk-found.list { border: 1px solid var(--line); border-radius: 10px; }
.rollout-parts .pager { gap: 0; white-space: nowrap; }
.rollout-parts .pager .button { padding: 3px 5px; }
.rollout-result td { white-space: nowrap; }
.rollout-prose { white-space: pre-wrap; overflow-wrap: anywhere; }
.rollout-answers { display: grid; grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)); gap: 12px; }
`,
};
