import { groupBy } from '../../model/collections.js';
import { figure, intervalInWords, outOf, wholePercent } from './figures.js';
import type { Block, Section } from './page.js';
import { bar, box, label, legend, type Shape } from './picture.js';
import type { PassRate } from './schema.js';
import { HALF_NAMES } from './verdict.js';

const EXPLAINED =
  'A bar is the share of rollouts that solved the task, with each task weighing the same. Ordered levels run from gentle to severe. Settings often change together, so a slope need not be the effect of one alone.';

/** Nothing for a pack that no model has played. */
export function measuredSections(rates: readonly PassRate[] = []): Section[] {
  const groups = groupBy(rates, ({ model, split }) => `${model}, ${HALF_NAMES[split].toLowerCase()} half`);
  const blocks = [...groups].flatMap(([heading, own]): Block[] => [
    { heading },
    { picture: plotOf(own) },
    { folded: 'The figures, with intervals', blocks: [tableOf(own)] },
  ]);
  return blocks.length > 0
    ? [{ title: 'Measured difficulty', blocks: [{ text: EXPLAINED }, ...blocks] }]
    : [];
}

function plotOf(rates: readonly PassRate[]): Shape {
  const rows = rates.map(({ family, setting, level, rate, tasks }, at) => {
    const opens = setting !== undefined && setting !== rates[at - 1]?.setting;
    const parts = bar(
      [
        {
          shade: setting === undefined ? 'main' : 'second',
          count: rate,
          title: `${wholePercent(rate)} passed`,
        },
        { shade: 'dropped', count: 1 - rate, title: `${wholePercent(1 - rate)} failed` },
      ],
      1,
    );
    return box(
      setting === undefined ? 'rate family' : opens ? 'rate opens' : 'rate',
      label('name', setting === undefined ? family : opens ? setting : ''),
      label('count', String(level ?? '')),
      parts,
      label('count', wholePercent(rate)),
      label('count note', figure(tasks)),
    );
  });
  const head = ['Family and setting', 'Level', '', 'Passed', 'Tasks'];
  return box(
    'picture',
    box('rate head', ...head.map((text, at) => label(at === 0 ? 'name' : 'count', text))),
    ...rows,
    legend([
      ['main', 'Passed, in the whole family'],
      ['second', 'Passed, at one level'],
      ['dropped', 'Failed'],
    ]),
  );
}

function tableOf(rates: readonly PassRate[]): Block {
  return {
    head: ['Family', 'Setting', 'Tasks', 'Rollouts passed', 'Pass rate', '95% interval, by tasks'],
    rows: rates.map(({ family, setting, level, tasks, passes, rollouts, rate }) => [
      family,
      setting === undefined ? 'All' : `${setting}: ${level}`,
      figure(tasks),
      outOf(passes, rollouts),
      wholePercent(rate),
      intervalInWords(rate * tasks, tasks),
    ]),
    figuresFrom: 2,
  };
}
