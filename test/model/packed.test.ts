import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ListDecoder, ListEncoder } from '../../src/model/list-codec.js';
import { fromJson, isPacked, mapList, packList, toJson, viewJson } from '../../src/model/packed.js';

const rowsOf = (length) =>
  Array.from({ length }, (_, index) => ({
    start: index * 90,
    end: index * 90 + 89,
    index,
    cells: [{ start: index * 90, end: index * 90 + 9, column: 0, formula: index % 7 ? undefined : 'A1+1' }],
  }));

test('any JSON value comes back as JSON would give it, in any order', () => {
  const edges = fc.constantFrom(127, 128, -1, 2 ** 29 - 1, 1 - 2 ** 29, 2 ** 29, 2 ** 53 - 1, 0.5, '\ud800');
  const keys = fc.constantFrom('__proto__', '"}; throw 1; //', '\u2028', '7', 'a');
  const value = fc.oneof(fc.jsonValue(), fc.array(edges), fc.dictionary(keys, edges));
  fc.assert(
    fc.property(fc.array(value), (items) => {
      const encoder = new ListEncoder();
      for (const item of items) encoder.add(item);
      const decoder = new ListDecoder(encoder.finish());
      const backwards = items.map((_, at) => decoder.item(items.length - 1 - at));
      expect(JSON.stringify(backwards.reverse())).toBe(JSON.stringify(items));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a short document is stored as plain JSON, and a long one in a third of that', () => {
  const [short, long] = [20, 2000].map((length) => ({
    text: 'a',
    tables: [{ start: 0, rows: rowsOf(length) }],
  }));
  expect(toJson(short)).toBe(JSON.stringify(short));
  expect(toJson(long).length).toBeLessThan(JSON.stringify(long).length / 3);
  for (const json of [toJson(long), JSON.stringify(long)]) {
    expect(fromJson(json)).toEqual(long);
    expect(JSON.stringify(viewJson(json))).toBe(JSON.stringify(long));
    expect(toJson(viewJson(json))).toBe(toJson(long));
  }
});

test('a very long list is stored deflated, and comes back whole', () => {
  const long = { tables: [{ rows: rowsOf(80_000) }] };
  const json = toJson(long);
  expect(JSON.parse(json).tables[0].rows.size).toBeGreaterThan(json.length);
  expect(JSON.stringify(viewJson(json)) === JSON.stringify(long)).toBe(true);
});

test('a packed list reads as an array, and refuses what it cannot do', () => {
  const rows = rowsOf(700);
  const packed = packList(rows);
  expect([isPacked(packed), isPacked(packList(rows.slice(0, 9)))]).toEqual([true, false]);
  expect([packed.length, packed.at(-1), packed[700], packed[-1]]).toEqual([
    700,
    rows[699],
    undefined,
    undefined,
  ]);
  expect([...packed]).toEqual(rows);
  expect([packed].flat().slice(3, 5)).toEqual(packed.filter(({ index }) => index === 3 || index === 4));
  const ends = mapList(packed, ({ end }, position) => end + position);
  expect([isPacked(ends), ends[2]]).toEqual([true, 271]);
  for (const misuse of [() => packed.push(rows[0]), () => packed.indexOf(rows[0]), () => Object.keys(packed)])
    expect(misuse).toThrow(/packed list/);
});

test('a list that a workspace has stored stays readable', () => {
  const stored =
    '{"records":{"shapes":[["at","text","cells"],["start","end"]],"literals":["Nails",0.5,null],"starts":"AAAAAAoAAAA=","items":"AwuBGZkBAhQoChI="}}';
  expect(fromJson(stored)).toEqual({
    records: [{ at: { start: 200, end: 190 }, text: 'Nails', cells: [5, 0.5] }, null],
  });
});

test("a page's words come back exactly, also from the plain JSON of an older workspace", () => {
  const number = fc.double({ noNaN: true, min: 1e-9, max: 1e9 });
  const word = fc.record(
    {
      start: fc.nat(),
      end: fc.nat(),
      box: fc.record({ x: number, y: number, width: number, height: number }),
      confidence: fc.constantFrom(0, 0.37, 1),
    },
    { requiredKeys: ['start', 'end', 'box'] },
  );
  fc.assert(
    fc.property(fc.array(fc.record({ words: fc.array(word) }), { maxLength: 3 }), (pages) => {
      const value = { source: { document: { pages } } };
      expect(toJson(value)).not.toContain('"box"');
      expect(viewJson(toJson(value))).toEqual(value);
      expect(fromJson(JSON.stringify(value))).toEqual(value);
    }),
    { seed: 1, numRuns: 50 },
  );
});
