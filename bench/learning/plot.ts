import { mean } from '../../src/loop/eval/metrics.js';

export interface Series {
  name: string;
  /** For each seed, a reward for each round. */
  runs: number[][];
}

const COLOURS = ['#c2410c', '#1d4ed8', '#57534e'];
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [720, 420, 64, 690, 92, 368];
const NUDGE = 9;

/** A line through each series' means, and a dot for each seed. */
export function plot(series: readonly Series[]): string {
  const rounds = (series[0]?.runs[0] ?? []).map((_, round) => round);
  const tenths = Math.ceil(Math.max(0.1, ...series.flatMap(({ runs }) => runs.flat())) * 10);
  const x = (round: number): number => LEFT + 30 + ((RIGHT - LEFT - 60) * round) / (rounds.length - 1);
  const y = (reward: number): number => Math.round(BOTTOM - ((BOTTOM - TOP) * reward * 10) / tenths);
  const text = (left: number, top: number, words: string, more = ''): string =>
    `<text x="${Math.round(left)}" y="${top}" ${more}>${words}</text>`;
  const grid = Array.from({ length: tenths + 1 }, (_, tenth) => [
    `<path d="M${LEFT} ${y(tenth / 10)}H${RIGHT}" stroke="#e7e5e4"/>`,
    text(LEFT - 8, y(tenth / 10) + 4, (tenth / 10).toFixed(1), 'text-anchor="end"'),
  ]);
  const lines = series.map(({ name, runs }, at) => {
    const colour = COLOURS[at % COLOURS.length];
    const place = (round: number): number => Math.round(x(round) + (at - 1) * NUDGE);
    const points = rounds.map((round) => `${place(round)},${y(mean(runs.map((run) => run[round] ?? 0)))}`);
    const stroke = `fill="none" stroke="${colour}" stroke-width="2.5"${at > 1 ? ' stroke-dasharray="6 4"' : ''}`;
    const key = LEFT + ([0, 120, 370][at] ?? 0);
    return [
      `<polyline points="${points.join(' ')}" ${stroke}/>`,
      ...runs.flatMap((run) =>
        run.map(
          (reward, round) =>
            `<circle cx="${place(round)}" cy="${y(reward)}" r="3" fill="${colour}" opacity="0.45"/>`,
        ),
      ),
      `<path d="M${key} 66h22" ${stroke}/>`,
      text(key + 28, 70, name),
    ];
  });
  const title = 'Held-out reward of a linear learner';
  return `${[
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13" fill="#292524">`,
    `<title>${title}</title>`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    text(LEFT, 26, title, 'font-size="16" font-weight="bold"'),
    text(LEFT, 45, `Lines are means of ${series[0]?.runs.length} seeds, and dots are seeds.`),
    ...grid.flat(),
    ...rounds.map((round) => text(x(round), BOTTOM + 20, String(round), 'text-anchor="middle"')),
    text((LEFT + RIGHT) / 2, BOTTOM + 40, 'Rounds of training', 'text-anchor="middle"'),
    ...lines.flat(),
    '</svg>',
  ].join('\n')}\n`;
}
