import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { boundInPercent, FEWEST_CLEAN, upperBound } from '../../../../../pack/report/bound.js';
import { figure } from '../../../../../pack/report/figures.js';
import type { SampleView } from '../../../routes/privacy/index.js';
import { useGet } from '../../api.js';
import { useKeys } from '../../keys.js';
import { href } from '../../navigation.js';
import { submit } from '../../review/deciding.js';
import { KeyHints } from '../../review/parts.js';
import { attempt } from '../../toast.js';
import { Button, Empty, Loaded, Notice } from '../../ui.js';
import { SideBySide } from './side-by-side.js';

/** With no miss, these bound the rate at 5% and at 1%. */
const TARGETS = [FEWEST_CLEAN, 300];

function Passage({ view }: { view: NonNullable<SampleView['next']> }): JSX.Element {
  const isBusy = useRef(false);
  const judge = (missed: boolean) => async () => {
    if (isBusy.current) return;
    isBusy.current = true;
    isBusy.current =
      (await attempt(() => submit('privacy/sample', { passage: view.passage, missed }))) !== undefined;
  };
  useKeys({ y: view.isMissed ? undefined : judge(false), x: judge(true) });
  return (
    <SideBySide view={view} passage={view.passage}>
      <Button kind="danger" keys="x" onClick={judge(true)}>
        Something was missed
      </Button>
      <Button kind="primary" keys="y" disabled={view.isMissed} onClick={judge(false)}>
        Nothing was missed
      </Button>
    </SideBySide>
  );
}

export function Sample(): JSX.Element {
  return (
    <Loaded of={useGet<SampleView>('privacy/sample')}>
      {({ facts: { read, missed, passages }, inWords, next, unmended }) => {
        const target = Math.max(read, Math.min(passages, TARGETS.find((size) => size > read) ?? read));
        return (
          <>
            <div class="row sample-state">
              <div class="grow">
                <b>Does anything on the right identify a real person or firm?</b>
                <p class="small muted">{inWords}</p>
              </div>
              <div class="small muted">
                <progress value={read} max={Math.max(1, target)} />
                {`${figure(read)} read`}
                {read < target &&
                  `; ${target} with no further miss give ${boundInPercent(upperBound(missed, target))}`}
              </div>
            </div>
            {unmended.length > 0 && (
              <Notice tone="warn">
                A miss is not mended yet. Mark the name that was missed, or withhold the document:{' '}
                {unmended.map((id, at) => (
                  <a key={id} href={href('privacy', 'documents', id)}>{`document ${at + 1} `}</a>
                ))}
              </Notice>
            )}
            {next ? (
              <Passage key={next.passage} view={next} />
            ) : (
              <Empty title="Every passage has been read" />
            )}
            <KeyHints
              hints={[
                ['m', 'mark each missed name first, so that it is replaced'],
                ['j k', 'findings'],
                ['u', 'undo'],
                ['[ ]', 'tabs'],
              ]}
            />
          </>
        );
      }}
    </Loaded>
  );
}
