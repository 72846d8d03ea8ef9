import { FORMAT_CODES, ListCounter, MOST_LEVELS, type NumberedList, nextLabel } from '../markup/numbering.js';
import { childOf, type Element, findAll } from '../markup/tree.js';
import { isOn, type WordStyles } from './word-styles.js';

interface List extends NumberedList {
  /** The paragraph style that each level is tied to. */
  styles: (string | undefined)[];
}

const settingOf = (parent: Element | undefined, ...path: string[]): string | undefined =>
  childOf(parent, ...path)?.attributes.val;

/** The automatic numbers of a document's paragraphs, which come in document order. */
export class WordNumbering {
  private readonly lists = new Map<string | undefined, List>();

  constructor(
    part: Element | undefined,
    private readonly styles: WordStyles,
  ) {
    const definitions = findAll(part, 'abstractNum', 'listDef');
    const byId = new Map(
      definitions.map((one) => [one.attributes.abstractNumId ?? one.attributes.listDefId, one]),
    );
    const byStyle = new Map(definitions.map((one) => [settingOf(one, 'styleLink') ?? '', one]));
    const counters = new Map(definitions.map((one) => [one, new ListCounter()]));
    for (const list of findAll(part, 'num', 'list')) {
      const named = byId.get(settingOf(list, 'abstractNumId') ?? settingOf(list, 'ilst'));
      const definition = byStyle.get(settingOf(named, 'numStyleLink') ?? 'none') ?? named;
      const counter = definition && counters.get(definition);
      if (counter)
        this.lists.set(list.attributes.numId ?? list.attributes.ilfo, listOf(definition, list, counter));
    }
  }

  labelOf(paragraph: Element): string {
    const holders = this.styles.ofParagraph(paragraph);
    const given = (holder: Element, name: string, oldName: string): string | undefined =>
      settingOf(holder, 'pPr', 'numPr', name) ?? settingOf(holder, 'pPr', 'listPr', oldName);
    const list = this.lists.get(holders.map((holder) => given(holder, 'numId', 'ilfo')).find(Boolean) ?? '');
    if (!list) return '';
    const levelOf = (holder: Element): number =>
      Number(given(holder, 'ilvl', 'ilvl') ?? list.styles.indexOf(holder.attributes.styleId ?? ''));
    const level = holders.map(levelOf).find((found) => found >= 0) ?? 0;
    return nextLabel(list, level);
  }
}

function listOf(definition: Element, instance: Element, counter: ListCounter): List {
  const list: List = { levels: [], styles: [], counter, restarts: new Map() };
  for (const element of [...findAll(definition, 'lvl'), ...findAll(instance, 'lvl')]) {
    const at = Number(element.attributes.ilvl);
    if (!(at >= 0 && at < MOST_LEVELS)) continue;
    const restart = settingOf(element, 'lvlRestart');
    list.styles[at] = settingOf(element, 'pStyle');
    list.levels[at] = {
      start: Number(settingOf(element, 'start')) || 0,
      format:
        findAll(element, 'numFmt').at(-1)?.attributes.val ??
        FORMAT_CODES.get(settingOf(element, 'nfc') ?? '') ??
        'decimal',
      pattern: settingOf(element, 'lvlText') ?? '',
      legal: isOn(childOf(element, 'isLgl')),
      ...(restart !== undefined && { restartsAfter: Number(restart) }),
    };
  }
  for (const override of findAll(instance, 'lvlOverride')) {
    const [at, start] = [Number(override.attributes.ilvl), Number(settingOf(override, 'startOverride'))];
    const level = list.levels[at];
    if (!level || Number.isNaN(start)) continue;
    level.start = start;
    list.restarts.set(at, start);
  }
  return list;
}
