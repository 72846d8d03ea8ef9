import { expect, it, vi } from 'vitest';
import { Evidence } from '../../src/tasks/evidence.js';
import { forgetUnused, shared } from '../../src/tasks/findings.js';

const empty = () =>
  new Evidence({
    documents: [],
    records: [],
    parties: [],
    links: [],
    duplicates: [],
    threads: [],
    cases: [],
  });

it('keeps a finding while each next family uses it, and no longer', () => {
  const [evidence, make] = [empty(), vi.fn(() => ({}))];
  const first = shared(evidence, 'mail', make);
  forgetUnused(evidence);
  expect(shared(evidence, 'mail', make)).toBe(first);
  expect(shared(empty(), 'mail', make)).not.toBe(first);
  forgetUnused(evidence);
  forgetUnused(evidence);
  expect(shared(evidence, 'mail', make)).not.toBe(first);
});
