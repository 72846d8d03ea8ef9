import type { JSX } from 'preact';
import { figure } from '../../../../../pack/report/figures.js';
import type { QuestionRow } from '../../../routes/extraction/questions.js';
import { href } from '../../navigation.js';
import { Indexed, KeyHints } from '../../review/parts.js';
import { type Queue, QueueFilter, QueueList, useQueue } from '../../review/queue.js';
import type { Screen } from '../../screen.js';
import { Badge, Empty, Page, Tabs } from '../../ui.js';
import { Links } from './links.js';
import { EXTRACTION_CSS } from './styles.js';
import { Values } from './values.js';

interface Props<Detail> {
  of: 'values' | 'links';
  View: (props: { row: QuestionRow<Detail>; queue: Queue<QuestionRow<Detail>> }) => JSX.Element;
  hints: [string, string][];
}

const STATES = { open: 'Unsure', decided: 'Decided', all: 'All' };
const NOTHING = {
  values: 'Choose All to look at papers that were read without doubt.',
  links: 'A link is listed when more than one record fits it, or when the records disagree.',
};

function Questions<Detail>({ of, View, hints }: Props<Detail>): JSX.Element {
  const queue = useQueue<QuestionRow<Detail>>('extraction', { queue: of });
  const { current } = queue;
  return (
    <>
      <div class="fill split questions">
        <div class="pane">
          <QueueFilter queue={queue} states={STATES} placeholder="Find a file" />
          <QueueList queue={queue}>
            {({ title, why, decided }) => (
              <>
                <div class="row">
                  <b class="grow clip">{title}</b>
                  {decided && <Badge tone="good">Decided</Badge>}
                </div>
                <div class="small muted clip">{why}</div>
              </>
            )}
          </QueueList>
        </div>
        {current ? (
          <View key={`${current.slot} ${current.decided?.id}`} row={current} queue={queue} />
        ) : (
          queue.fetched.data && <Empty title="Nothing to show">{NOTHING[of]}</Empty>
        )}
      </div>
      <KeyHints
        hints={[
          ['j k', 'move'],
          ...hints,
          ['u', 'undo'],
          ['/', 'find'],
          ['v', 'unsure or decided'],
          ['[ ]', 'tabs'],
        ]}
      />
    </>
  );
}

const VALUE_HINTS: [string, string][] = [
  ['e', 'edit the unsure value'],
  ['Tab', 'next value'],
  ['Esc', 'stop editing'],
];
const LINK_HINTS: [string, string][] = [
  ['← →', 'look at a candidate'],
  ['Space', 'tick it'],
];

function Extraction({ path: [tab = 'values'] }: { path: string[] }): JSX.Element {
  return (
    <Page title="Extraction review">
      <Indexed>
        {({ values, links }) => (
          <>
            <Tabs
              current={tab}
              tabs={[
                {
                  id: 'values',
                  label: `Unsure values (${figure(values)})`,
                  href: href('extraction', 'values'),
                },
                { id: 'links', label: `Unsure links (${figure(links)})`, href: href('extraction', 'links') },
              ]}
            />
            {tab === 'links' ? (
              <Questions key="links" of="links" View={Links} hints={LINK_HINTS} />
            ) : (
              <Questions key="values" of="values" View={Values} hints={VALUE_HINTS} />
            )}
          </>
        )}
      </Indexed>
    </Page>
  );
}

export const extractionScreen: Screen = {
  id: 'extraction',
  title: 'Extraction',
  View: Extraction,
  css: EXTRACTION_CSS,
};
