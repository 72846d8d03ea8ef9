import type { JSX } from 'preact';
import { boundInPercent } from '../../../../../pack/report/bound.js';
import { figure, outOf } from '../../../../../pack/report/figures.js';
import { PICTURE_CSS, type Shape } from '../../../../../pack/report/picture.js';
import type { OpenWork, OverviewView } from '../../../routes/overview.js';
import { urlOf, useGet } from '../../api.js';
import { href } from '../../navigation.js';
import type { Screen } from '../../screen.js';
import { Badge, Card, Loaded, Notice, Page } from '../../ui.js';

const CSS = `${PICTURE_CSS}
.verdict { border-left: 5px solid var(--good); }
.verdict.bad { border-left-color: var(--bad); }
.verdict.warn { border-left-color: var(--warn); }
.remedies { margin: 0; padding-left: 20px; }
.verdict h2 { font-size: 18px; }
.verdict ul { margin: 0; padding-left: 18px; columns: 2; column-gap: 36px; font-size: 13px; }
.verdict li { break-inside: avoid; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 12px; }
.tile { gap: 0; padding: 10px 14px; color: inherit; text-decoration: none; }
.tile:hover { border-color: var(--accent); }
.tile b { font-size: 20px; font-weight: 650; }
.tile.open b { color: var(--warn); }
.halves { display: grid; grid-template-columns: repeat(auto-fit, minmax(440px, 1fr)); gap: 12px; align-items: start; }
`;

function Picture({
  shape: { class: name, text, title, width, height, children },
}: {
  shape: Shape;
}): JSX.Element {
  const inPercent = (size?: number): string | undefined => (size === undefined ? undefined : `${size}%`);
  return (
    <div class={name} title={title} style={{ width: inPercent(width), height: inPercent(height) }}>
      {text}
      {children?.map((child, at) => (
        <Picture key={at} shape={child} />
      ))}
    </div>
  );
}

function Tiles({ open, families }: { open: OpenWork; families: OverviewView['families'] }): JSX.Element {
  const { highRisk, values, links, sample } = open;
  const bounded = `bound on the miss rate${sample.readByModel > 0 ? ', model-labelled' : ''}`;
  const tiles: [to: string, figure: string, what: string, isOpen: boolean][] = [
    [href('privacy'), figure(highRisk), 'high-risk terms left standing', highRisk > 0],
    sample.bound === undefined
      ? [href('privacy', 'sample'), 'Unread', 'random sample', true]
      : [href('privacy', 'sample'), boundInPercent(sample.bound), bounded, false],
    [href('extraction'), figure(values), 'records with an unsure value', values > 0],
    [href('extraction', 'links'), figure(links), 'unsure links', links > 0],
    [
      href('signoff'),
      outOf(families.signed, families.all),
      'families signed off',
      families.signed < families.all,
    ],
  ];
  return (
    <nav class="tiles" aria-label="What is left to review">
      {tiles.map(([to, amount, what, isOpen]) => (
        <a key={to} href={to} class={`card tile ${isOpen ? 'open' : ''}`}>
          <b>{amount}</b>
          <span class="small muted">{what} →</span>
        </a>
      ))}
    </nav>
  );
}

function Lacks({ locked, drops }: OverviewView): JSX.Element {
  return (
    <>
      {locked.length > 0 && (
        <details class="card">
          <summary>
            <b>Why each other family has no task</b>
          </summary>
          <table>
            <tbody>
              {locked.map(({ title, where, missing }) => (
                <tr key={title}>
                  <td>{title}</td>
                  <td>
                    <Badge>{where}</Badge>
                  </td>
                  <td class="muted">{missing}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </details>
      )}
      {drops.length > 0 && (
        <details class="card">
          <summary>
            <b>Every dropped item, by family and reason</b>
          </summary>
          <table>
            <tbody>
              {drops.map(([family, reason, items], at) => (
                <tr key={`${family} ${reason}`}>
                  <td>{family === drops[at - 1]?.[0] ? '' : family}</td>
                  <td class="muted">{reason}</td>
                  <td class="num">{items}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </details>
      )}
    </>
  );
}

/** The verdict is worded for a terminal, which has to say where the workbench is. */
function fromWithin(step = ''): string {
  return step.replace(/^In the workbench \(.*?\), (\w)/, (_, first: string) => first.toUpperCase());
}

function Overview(): JSX.Element {
  const open = useGet<OpenWork | null>('overview/open').data;
  const report = (
    <a class="button" href={urlOf('overview/report')} target="_blank" rel="noreferrer">
      The report that the lab gets
    </a>
  );
  return (
    <Page title="Overview" actions={report}>
      <Loaded of={useGet<OverviewView>('overview')}>
        {(view) => (
          <>
            <section class={`card verdict ${view.verdict.tone}`}>
              <h2>{view.verdict.headline}</h2>
              <div class="row">
                <b class="grow">Next: {fromWithin(view.verdict.next)}</b>
                {view.screen && (
                  <a class="button primary" href={href(...view.screen)}>
                    Go there
                  </a>
                )}
              </div>
              <ul>
                {view.verdict.points.map((point) => (
                  <li key={point}>{point}</li>
                ))}
              </ul>
            </section>
            {view.remedies.length > 0 && (
              <Card title="What would yield more">
                <ol class="remedies">
                  {view.remedies.map((remedy) => (
                    <li key={remedy}>{remedy}</li>
                  ))}
                </ol>
              </Card>
            )}
            {open && <Tiles open={open} families={view.families} />}
            {open === null && (
              <Notice>
                Privacy and extraction review need an index that this batch lacks. Rebuild once to make it.
              </Notice>
            )}
            <div class="halves">
              <div class="stack">
                <Card title="From files to tasks">
                  <Picture shape={view.funnel} />
                </Card>
              </div>
              <div class="stack">
                {view.coverage && (
                  <Card title="Documents over time">
                    <Picture shape={view.coverage} />
                  </Card>
                )}
                {view.yield && (
                  <Card title="Tasks by family">
                    <Picture shape={view.yield} />
                  </Card>
                )}
              </div>
            </div>
            <Lacks {...view} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

export const overviewScreen: Screen = { id: 'overview', title: 'Overview', View: Overview, css: CSS };
