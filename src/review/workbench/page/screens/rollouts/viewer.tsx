import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { RolloutDetail, RolloutList } from '../../../routes/rollouts/index.js';
import { useGet } from '../../api.js';
import { useKeys } from '../../keys.js';
import { go, href } from '../../navigation.js';
import { Badge, Empty, Loaded, Pager } from '../../ui.js';
import { plural, titled } from '../desk/words.js';
import { Transcript } from './transcript.js';

const RESULTS = {
  failed: 'Not solved',
  zero: 'Reward 0',
  partial: 'Partly right',
  solved: 'Solved',
  masked: 'Masked',
};
const TONES = { solved: 'good', partial: 'warn', zero: 'bad', masked: undefined } as const;

type Line = RolloutList['lines'][number];

export function Viewer({ id, chosen }: { id: string; chosen: string[] }): JSX.Element {
  const [filters, setFilters] = useState<Record<string, string>>({});
  // Until a page is asked for, the list opens at the one that holds the rollout in the address.
  const [offset, setOffset] = useState<number>();
  const around = offset === undefined ? chosen.join('/') : undefined;
  const list = useGet<RolloutList>(`rollouts/${encodeURIComponent(id)}`, { ...filters, offset, around });
  const lines = list.data?.lines ?? [];
  const stepsOf = (line: Line): string[] => [line.task_id, String(line.rollout)];
  const at = lines.findIndex((line) => stepsOf(line).join() === chosen.join());
  const isChosen = chosen.length > 0;
  const detail = useGet<RolloutDetail>(
    isChosen ? ['rollouts', id, ...chosen].map(encodeURIComponent).join('/') : undefined,
  );
  useEffect(() => {
    if (!isChosen && list.fresh && lines[0]) location.replace(href('rollouts', id, ...stepsOf(lines[0])));
  }, [isChosen, list.fresh, list.data]);
  const move = (line?: Line) => (): unknown => line && go('rollouts', id, ...stepsOf(line));
  useKeys({ j: move(lines[at + 1]), k: move(lines[at - 1]) });
  const turn = (to: number): void => {
    setOffset(to);
    location.replace(href('rollouts', id));
  };
  const filter = (name: string, value: string): void => {
    setFilters({ ...filters, [name]: value });
    turn(0);
  };
  const choice = (name: string, all: string, options: [value: string, words: string][]): JSX.Element => (
    <select
      aria-label={titled(name)}
      value={filters[name] ?? ''}
      onChange={(event) => filter(name, event.currentTarget.value)}
    >
      <option value="">{all}</option>
      {options.map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </select>
  );
  return (
    <Loaded of={list}>
      {(data) => (
        <div class="rollouts">
          <header class="row">
            <h1 class="clip">{`Rollouts of ${data.agent}`}</h1>
            <span
              class="grow muted clip"
              title={data.path}
            >{`${data.split === 'train' ? 'Training' : 'Held-out'} half, ${plural(data.all, 'rollout')}`}</span>
            <a class="button" href={href('rollouts')}>
              Open another
            </a>
          </header>
          <div class="row wrap rollout-filters">
            {choice('result', 'Any result', Object.entries(RESULTS))}
            {choice(
              'family',
              'Any family',
              data.families.map(([name, count]) => [name, `${titled(name)} (${count})`]),
            )}
            {choice(
              'reason',
              'Any reason for failing',
              data.reasons.map(([name, count]) => [name, `${name} (${count})`]),
            )}
            <input
              type="search"
              aria-label="Task id"
              placeholder="Task id"
              onInput={(event) => filter('task', event.currentTarget.value)}
            />
            <span class="grow num muted" role="status">
              {`${data.total.toLocaleString('en')} shown${data.meanReward === undefined ? '' : `, mean reward ${data.meanReward.toFixed(2)}`}`}
            </span>
          </div>
          <div class="rollout-parts">
            <nav class="list" aria-label="Rollouts">
              {lines.map((line) => (
                <a
                  key={stepsOf(line).join()}
                  href={href('rollouts', id, ...stepsOf(line))}
                  aria-current={line === lines[at]}
                >
                  <span class="row">
                    <span class="grow clip">{titled(line.family)}</span>
                    <Badge tone={TONES[line.result]}>{line.reward?.toFixed(2) ?? 'Masked'}</Badge>
                  </span>
                  <div class="muted small clip">{`${line.task_id} #${line.rollout}, ${plural(line.steps, 'call')}`}</div>
                </a>
              ))}
            </nav>
            <Pager {...data} onOffset={turn} />
          </div>
          {lines.length > 0 ? (
            <Loaded of={detail}>{(found) => <Transcript key={chosen.join()} {...found} />}</Loaded>
          ) : (
            <Empty title="No rollout">
              {data.all > 0 ? 'None passes these filters.' : 'This eval has not played any yet.'}
            </Empty>
          )}
        </div>
      )}
    </Loaded>
  );
}
