import { Parser } from 'htmlparser2';
import { groupBy } from '../../../model/collections.js';
import { type TextRange, textAt } from '../../../model/content.js';
import { rangeOf } from '../../lines.js';
import { trimmed } from '../ranges.js';
import { DEEPEST, type Member, type Node, type Value } from './tree.js';

interface Element {
  start: number;
  name: TextRange;
  members: Member[];
  words?: TextRange;
}

const ATTRIBUTE = /\s(?!xmlns|xsi:)(?:[\w.-]+:)?([\w.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/dg;

function valueAt(text: string, range: TextRange): Value {
  return { kind: 'value', ...range, escapes: textAt({ text }, range).includes('&') ? 'xml' : undefined };
}

function opened(text: string, start: number, end: number): Element {
  const tag = text.slice(start, end);
  const place = ([from, to]: [number, number] = [0, 0]): TextRange => ({
    start: start + from,
    end: start + to,
  });
  const members = [...tag.matchAll(ATTRIBUTE)].map(({ indices }) => ({
    key: place(indices?.[1]),
    value: valueAt(text, place(indices?.[2] ?? indices?.[3])),
  }));
  return { start, name: place(/<(?:[\w.-]+:)?([^\s/>]+)/d.exec(tag)?.indices?.[1]), members };
}

/** Children of one name become a list under that name. */
function closed(text: string, { start, name, members, words }: Element, end: number): Node {
  const own = valueAt(text, (words && trimmed(text, words)) ?? { start, end: start });
  if (members.length === 0) return own;
  const grouped = [...groupBy(members, ({ key }) => textAt({ text }, key)).values()].flatMap(
    (same): Member[] => {
      const [first, last] = [same[0], same.at(-1)];
      if (!first || !last || first === last) return same;
      const items = same.map(({ value }) => value);
      return [
        { key: first.key, value: { kind: 'list', start: first.value.start, end: last.value.end, items } },
      ];
    },
  );
  return {
    kind: 'mapping',
    start,
    end,
    members: own.end > own.start ? [...grouped, { key: name, value: own }] : grouped,
  };
}

/** Database dumps and reports write a field as `<field name="amount">`, so that its name is the key. */
function memberOf(text: string, element: Element, end: number): Member {
  const [only, other] = element.members;
  const isNamed =
    only?.value.kind === 'value' &&
    !other &&
    /^name$/i.test(textAt({ text }, only.key)) &&
    /^(?:field|column|col|cell|property)$/i.test(textAt({ text }, element.name));
  return isNamed
    ? { key: rangeOf(only.value), value: closed(text, { ...element, members: [] }, end) }
    : { key: element.name, value: closed(text, element, end) };
}

/** The root element, or nothing where the text is cut short or wrongly nested. */
export function parseXmlTree(text: string): Node[] | undefined {
  const top: Element = { start: 0, name: { start: 0, end: 0 }, members: [] };
  const open = [top];
  let broken = false;
  let inCdata = false;
  const parser: Parser = new Parser(
    {
      onopentag() {
        if (open.push(opened(text, parser.startIndex, parser.endIndex + 1)) <= DEEPEST) return;
        broken = true;
        parser.pause();
      },
      oncdatastart() {
        inCdata = true;
      },
      ontext(data) {
        const element = open.at(-1) ?? top;
        const start = parser.startIndex + (inCdata ? '<![CDATA['.length : 0);
        if (data.trim()) element.words = { start: element.words?.start ?? start, end: start + data.length };
        inCdata = false;
      },
      onclosetag(_name, implied) {
        const element = open.pop() ?? top;
        if (implied && !text.startsWith('/>', parser.endIndex - 1)) broken = true;
        open.at(-1)?.members.push(memberOf(text, element, parser.endIndex + 1));
      },
    },
    { xmlMode: true, decodeEntities: false },
  );
  parser.end(text);
  return broken ? undefined : top.members.map(({ value }) => value);
}
