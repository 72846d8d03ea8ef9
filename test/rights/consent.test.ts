import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { afterAll, describe, expect, it } from 'vitest';
import { DOMAINS } from '../../src/domains/index.js';
import { RightsError } from '../../src/model/errors.js';
import {
  documentRefusal,
  loadConsent,
  packExpiry,
  pathRefusal,
  writeConsent,
} from '../../src/rights/index.js';
import { bank, mail, paper, source } from '../link/builders.js';

const folder = mkdtempSync(join(tmpdir(), 'deskwork-consent-'));
const file = join(folder, 'consent.yaml');
afterAll(() => rmSync(folder, { recursive: true }));

const SMALLEST = `version: 1
source: insolvency-estate        # or reenacted-workflow, contributed-personal
organisation: Example Joinery Ltd
grantor: { name: A. Example, capacity: administrator }
granted: 2026-01-15
uses: [train, evaluate]          # also: license-corpus, hosted-model
`;

function load(content) {
  writeFileSync(file, content);
  return loadConsent(file, '2026-06-01', DOMAINS);
}

describe('loading', () => {
  it('takes the smallest valid file', () => {
    expect(load(SMALLEST)).toMatchObject({ version: 1, granted: '2026-01-15', uses: ['train', 'evaluate'] });
  });

  it('takes no legal form for a name, and no part of a name for a clash', () => {
    expect(load(`${SMALLEST}always_replace: Oak, Inc.\nnever_replace: Oak\n`).always_replace).toEqual([
      'Oak, Inc.',
      'Oak',
    ]);
  });

  it('protects each name of a list that was typed without brackets', () => {
    const lists = 'lawyer_domains: a.example, Jo@B.example\nalways_replace: Oak; Ash\n';
    expect(load(`${SMALLEST}${lists}scope:\n  exclude_custodians: Ada Reed, Bo Lind\n`)).toMatchObject({
      lawyer_domains: ['a.example', 'b.example'],
      always_replace: ['Oak; Ash', 'Oak', 'Ash'],
      scope: { exclude_custodians: ['Ada Reed, Bo Lind', 'Ada Reed', 'Bo Lind'] },
    });
  });

  const typed = `${SMALLEST}other_names: ["Société O’Neill, Fils", 007]\nscope:\n  exclude_folders:\n    - HR\n`;
  it.each([
    ['a byte-order mark', `\ufeff${typed}`],
    ['UTF-16', iconv.encode(typed, 'utf16-le', { addBOM: true })],
    ['big-endian UTF-16 with no mark', iconv.encode(typed, 'utf16-be')],
    ['Windows-1252', iconv.encode(typed, 'windows-1252')],
    ['CRLF', typed.replaceAll('\n', '\r\n')],
    ['tabs', typed.replaceAll('  ', '\t')],
    ['smart quotes', typed.replace(/"(.*)"/, '“$1”')],
    ['a date in words', typed.replace('2026-01-15', '15th January 2026')],
    ['a date that has one reading', typed.replace('2026-01-15', '15/01/2026')],
  ])('reads %s', (_, saved) => {
    expect(load(saved)).toMatchObject({
      granted: '2026-01-15',
      other_names: ['Société O’Neill, Fils', '007'],
      scope: { exclude_folders: ['HR'] },
    });
  });

  it.each([
    ['expiry: 2027-01-01', /unknown key "expiry".*expires/],
    ['scope: { folder: A }', /unknown key "scope.folder"/],
    ['expires: 03/02/2027', /could be 2027-02-03 or 2027-03-02/],
    ['expires: 2027-02-30', /not a date/],
    ['expires: 2026-05-31', /expired on 2026-05-31/],
    ['retain_until: 2026-05-31', /kept only until/],
    ['withdrawn: yes', /was withdrawn/],
    ['withdrawn: 2026-03-01', /withdrawn on 2026-03-01/],
    ['signed_paper_sha256: abc', /64 hex digits/],
    ['scope: { exclude_folders: ["HR\\new"] }', /write folders with \//],
    ['scope: { exclude_folders: [/srv/HR] }', /inside the folder/],
    ['always_replace: [Acme]\nnever_replace: [ACME]', /one list/],
    ['uses: [train]', /unique/],
  ])('refuses %s', (line, message) => {
    expect(() => load(`${SMALLEST}${line}\n`)).toThrow(message);
    expect(() => load(`${SMALLEST}${line}\n`)).toThrow(RightsError);
  });

  it('holds through its last day', () => {
    expect(load(`${SMALLEST}expires: 2026-06-01\nwithdrawn: no\n`).expires).toBe('2026-06-01');
  });

  it('names a missing file and a missing key', () => {
    expect(() => loadConsent(join(folder, 'none.yaml'), '2026-06-01', DOMAINS)).toThrow(
      /no consent file.*deskwork consent/,
    );
    expect(() => load(SMALLEST.replace(/granted.*\n/, ''))).toThrow(/granted is missing/);
  });

  it('reads back what it writes', () => {
    const { checkedOn, ...terms } = {
      ...load(SMALLEST),
      organisation: 'No: 1 # “Best”, Ltd',
      never_online: true,
    };
    writeConsent(file, terms);
    expect(loadConsent(file, checkedOn, DOMAINS)).toEqual({ ...terms, checkedOn });
  });
});

describe('scope', () => {
  const scoped = (scope) => load(`${SMALLEST}scope: ${scope}\n`);
  const allowed = (consent, paths) => paths.filter((path) => !pathRefusal(consent, path));
  const kept = (consent, sources) =>
    sources.filter((one) => !documentRefusal(consent, one)).map(({ id }) => id);

  it('keeps to folders, in any case and with brackets in their names', () => {
    const consent = scoped(
      `{ folders: ['Accounts (old)\\2024', 'Mail/20*'], exclude_folders: [hr, '*.pst'] }`,
    );
    const inside = ['accounts (old)/2024/a.pdf', 'Mail/2023/b.eml', 'Mail/2023/hrm/c.eml'];
    const outside = ['Accounts (old)/20245/a.pdf', 'Mail/2023/HR/b.eml', 'Mail/2023/all.PST', 'a.pdf'];
    expect(allowed(consent, [...inside, ...outside])).toEqual(inside);
  });

  it('keeps to the period and the kinds', () => {
    const sources = [
      paper('in', 'Acme', '2024-06-01', 1),
      paper('early', 'Acme', '2023-12-31', 1),
      bank([
        ['2023-12-30', 1, 'a'],
        ['2024-02-01', 1, 'b'],
      ]),
      source('undated', 'other', []),
      mail('message'),
    ];
    expect(kept(scoped('{ from: 2024-01-01, to: 2024-12-31, exclude_kinds: mail }'), sources)).toEqual([
      'in',
    ]);
  });

  it('keeps to custodians', () => {
    const sources = [
      mail('hers', { from: 'ada.reed@one.example' }),
      mail('with him', { from: 'ada.reed@one.example', to: 'cy@one.example' }),
      mail('other'),
      source('Reed, Ada/notes.txt', 'other', []),
      source('Shared/notes.txt', 'other', []),
    ];
    expect(kept(scoped('{ custodians: Ada Reed, exclude_custodians: cy@one.example }'), sources)).toEqual([
      'hers',
      'Reed, Ada/notes.txt',
    ]);
  });

  it("honours each contributor's own grant", () => {
    const grant = (name, rest) => `  - { name: ${name}, folder: ${name}, granted: 2026-01-15, ${rest} }\n`;
    const consent = load(
      `${SMALLEST.replace('insolvency-estate', 'contributed-personal')}expires: 2028-01-01\ncontributors:\n` +
        grant('ada', 'uses: [train, evaluate], expires: 2027-01-01') +
        grant('ben', 'uses: [evaluate]') +
        grant('cy', 'uses: [train, evaluate], expires: 2026-02-01') +
        grant('di', 'uses: [train, evaluate], withdrawn: true'),
    );
    expect(allowed(consent, ['ada/a', 'ben/a', 'cy/a', 'di/a', 'eve/a'])).toEqual(['ada/a']);
    expect(packExpiry(consent)).toBe('2027-01-01');
  });
});
