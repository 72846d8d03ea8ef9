import type { JSX } from 'preact';
import { figure } from '../../../../../pack/report/figures.js';
import { href } from '../../navigation.js';
import { Indexed } from '../../review/parts.js';
import type { Screen } from '../../screen.js';
import { Page, Tabs } from '../../ui.js';
import { Documents } from './documents.js';
import { Sample } from './sample.js';
import { PRIVACY_CSS } from './styles.js';
import { Terms } from './terms.js';

function Privacy({ path: [tab = 'standing', ...rest] }: { path: string[] }): JSX.Element {
  const views: Record<string, JSX.Element> = {
    replaced: <Terms key="replaced" of="replaced" />,
    documents: <Documents path={rest} />,
    sample: <Sample />,
  };
  return (
    <Page title="Privacy review">
      <Indexed>
        {({ standing, falseHits, sample }) => (
          <>
            <Tabs
              current={tab}
              tabs={Object.entries({
                standing: `Possible misses (${figure(standing)})`,
                replaced: `Replaced names (${figure(falseHits)} doubtful)`,
                documents: 'Documents',
                sample: `Random sample (${figure(sample.read)} read)`,
              }).map(([id, label]) => ({ id, label, href: href('privacy', id) }))}
            />
            {Object.hasOwn(views, tab) ? views[tab] : <Terms key="standing" of="standing" />}
          </>
        )}
      </Indexed>
    </Page>
  );
}

export const privacyScreen: Screen = { id: 'privacy', title: 'Privacy', View: Privacy, css: PRIVACY_CSS };
