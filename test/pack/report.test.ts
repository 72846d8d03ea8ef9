import { beforeAll, expect, it } from 'vitest';
import { datasheet } from '../../src/pack/report/datasheet.js';
import { interval, share } from '../../src/pack/report/figures.js';
import { renderHtml } from '../../src/pack/report/html.js';
import { labPage } from '../../src/pack/report/index.js';
import { renderMarkdown } from '../../src/pack/report/markdown.js';
import type { Report } from '../../src/pack/report/schema.js';
import { built, estate, spendList } from '../build/estates.js';

let report: Report;
beforeAll(async () => {
  ({ report } = await built(estate({ 'spend.csv': spendList() })));
});

function changed(change) {
  const copy = structuredClone(report);
  change(copy);
  return copy;
}

it('counts origins apart in the verdict', () => {
  const mixed = changed(({ halves: [train, heldout] }) => {
    for (const family of [...train.families, ...heldout.families])
      family.origins = { observed: 0, derived: 0, injected: 0 };
    train.families[0].origins = { observed: 3, derived: 4, injected: 0 };
  });
  expect(labPage(mixed).verdict.points).toContainEqual(
    expect.stringMatching(/^3 observed and 4 derived tasks/),
  );
});

it.each([
  [29, true],
  [30, false],
])('calls %i held-out cases too small to measure: %s', (cases, small) => {
  const page = renderHtml(labPage(changed(({ halves }) => Object.assign(halves[1], { cases }))));
  expect(page.includes('too small to measure')).toBe(small);
});

it('shows what did not run as not run', () => {
  const page = renderHtml(
    labPage(
      changed(({ privacy, split }) => {
        privacy.planted = undefined;
        split.overlap = undefined;
      }),
    ),
  );
  expect(page).toContain('The test on planted identifiers did not run.');
  expect(page).toContain('not run: the pack has one half');
});

it('keeps typed text as text', () => {
  const typed = changed(({ rights }) => rights.recipients.push('<img src=x> [a](b)\n# c'));
  expect(renderHtml(labPage(typed))).not.toContain('<img');
  expect(renderMarkdown(datasheet(typed))).toContain('\\<img src=x\\> \\[a\\](b) # c');
});

it("gives Wilson's interval, and never rounds a miss away", () => {
  expect(interval(81, 263).map((bound) => bound.toFixed(4))).toEqual(['0.2553', '0.3662']);
  expect(interval(20, 20)).toEqual([expect.closeTo(0.8389, 4), 1]);
  expect(share(99_999, 100_000)).toBe('99,999 of 100,000 (99.9%)');
});
