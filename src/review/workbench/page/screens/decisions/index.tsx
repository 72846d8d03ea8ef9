import type { JSX } from 'preact';
import type { DecisionRow } from '../../../routes/decisions.js';
import { useKeys } from '../../keys.js';
import { inWords, undo } from '../../review/deciding.js';
import { KeyHints } from '../../review/parts.js';
import { QueueList, useQueue } from '../../review/queue.js';
import type { Screen } from '../../screen.js';
import { Badge, Button, Page } from '../../ui.js';

const CSS = `
.decision-row { display: grid; grid-template-columns: minmax(0, 1fr) 220px 130px; gap: 12px; align-items: center; overflow-wrap: anywhere; }
.decision-row .badge { justify-self: end; }
`;

function Decisions(): JSX.Element {
  const queue = useQueue<DecisionRow>('decisions');
  const undoCurrent = (): unknown => queue.settle((row) => undo(row));
  useKeys({ u: undoCurrent });
  return (
    <Page
      title="Decisions"
      lead="All that was decided about books, privacy and extraction, newest first. Every later build honours them."
      actions={
        <Button keys="u" disabled={!queue.current} onClick={undoCurrent}>
          Undo the selected one
        </Button>
      }
    >
      <div class="fill">
        <QueueList queue={queue}>
          {({ decision, path, reviewer, inPack, isOverruled }) => (
            <div class="decision-row">
              <div>
                {inWords(decision)}
                {isOverruled && (
                  <div class="small muted">
                    The consent or the recipe lists this name, so it stays replaced.
                  </div>
                )}
                {path && <div class="small muted clip">{path}</div>}
              </div>
              <span class="small muted clip">{`${reviewer.name}${reviewer.kind === 'model' ? ' (a model)' : ''}`}</span>
              {isOverruled ? (
                <Badge tone="bad">Not applied</Badge>
              ) : (
                <Badge tone={inPack ? 'good' : 'warn'}>{inPack ? 'In the pack' : 'Needs a rebuild'}</Badge>
              )}
            </div>
          )}
        </QueueList>
      </div>
      <KeyHints hints={[['j k', 'move']]} />
    </Page>
  );
}

export const decisionsScreen: Screen = { id: 'decisions', title: 'Decisions', View: Decisions, css: CSS };
