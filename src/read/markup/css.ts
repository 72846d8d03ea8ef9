import { compile, type Options } from 'css-select';
import { type Element, findAll, type Node, textOf } from './tree.js';

/** Values by their property. They are in lower case, except those of `content` and counters. */
export type Style = Map<string, string>;

interface Declaration {
  property: string;
  value: string;
  important: boolean;
}

interface Rule {
  matches(element: Element): boolean;
  /** It styles the text that is put before the element, and not the element. */
  before: boolean;
  /** Specificity first, and then the order in the sheet. */
  rank: number;
  declarations: Declaration[];
}

interface Variables {
  own: Style;
  outer?: Variables;
}

/** The properties that can hide, strike, raise or number text, and the custom ones that those may use. */
const RELEVANT =
  /^(--.+|display|visibility|content-visibility|opacity|color|background(-color|-image)?|font(-size)?|(max-)?(height|width)|overflow(-[xy])?|position|left|top|margin-(left|top)|text-(indent|decoration(-line)?|shadow)|clip(-path)?|transform|vertical-align|list-style(-type)?|content|counter-(reset|increment))$/;
/** Media queries are answered for a desktop screen of this many pixels. */
const SCREEN_WIDTH = 1200;
const MET_BY_SCREEN =
  /\b(?:only|screen|all|and|not print)\b|\(\s*(?:prefers-color-scheme\s*:\s*light|orientation\s*:\s*landscape)\s*\)/gi;

/** What the common linked sheets do with these classes. A class for a wider screen may show the element again. */
const FRAMEWORK_RULES = `.sr-only, .visually-hidden, .screen-reader-text, .is-hidden, .hide,
  .hidden:not([class*=":"]), .d-none:not([class*="d-sm-"], [class*="d-md-"], [class*="d-lg-"], [class*="d-xl-"])
  { display: none }`;

const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)|<!--|-->/g;

/** The page's own style sheets and style attributes. Nothing is ever fetched. */
export class Cascade {
  /** By the id, class or tag that an element must have. */
  private readonly rules = new Map<string, Rule[]>();
  private readonly options: Options<Node, Element>;
  private count = 0;
  /** The custom properties in force at each element that has been styled. */
  private readonly variables = new Map<Element, Variables>();

  constructor(root: Element, isStyledElsewhere: boolean) {
    this.options = { adapter: adapterFor(root), quirksMode: true };
    if (isStyledElsewhere) this.add(FRAMEWORK_RULES);
    for (const sheet of findAll(root, 'style')) {
      if (isForScreen(sheet.attributes.media ?? '')) this.add(textOf(sheet));
    }
  }

  /** An element's parent must be styled before it. */
  stylesOf(element: Element, parent: Element): { own: Style; before: Style } {
    const { id, class: classes = '', style = '' } = element.attributes;
    const keys = ['', element.name, `#${id}`, ...classes.split(/\s+/).map((name) => `.${name}`)];
    const rules = keys
      .flatMap((key) => this.rules.get(key.toLowerCase()) ?? [])
      .filter((rule) => rule.matches(element))
      .sort((a, b) => a.rank - b.rank);
    const declared = (before: boolean): Declaration[] =>
      rules.flatMap((rule) => (rule.before === before ? rule.declarations : []));
    const inline = declarationsIn(style.replace(COMMENT, ''));
    const own = winners([...declared(false), ...inline]);
    const outer = this.variables.get(parent);
    const variables = [...own.keys()].some((property) => property.startsWith('--')) ? { own, outer } : outer;
    if (variables) this.variables.set(element, variables);
    for (const [property, value] of own) own.set(property, substituted(value, variables));
    return { own, before: winners(declared(true)) };
  }

  /** The sheets in mail are often malformed, and as in a browser a fault costs only its own rule. */
  private add(sheet: string): void {
    const open: { prelude: string; applies: boolean }[] = [];
    for (const [, text = '', brace] of sheet.replace(COMMENT, '').matchAll(/([^{}]*)([{}]|$)/g)) {
      if (brace === '{') {
        const prelude = text.slice(text.lastIndexOf(';') + 1).trim();
        const [, name, query = ''] = /^@([\w-]+)(.*)/s.exec(prelude.toLowerCase()) ?? [];
        const holds = !name || /^(supports|layer)$/.test(name) || (name === 'media' && isForScreen(query));
        open.push({ prelude, applies: holds && (open.at(-1)?.applies ?? true) });
        continue;
      }
      const block = open.pop();
      const declarations = block?.applies && !block.prelude.startsWith('@') ? declarationsIn(text) : [];
      if (declarations.length === 0) continue;
      for (const selector of block?.prelude.match(/(?:[^,()]|\([^()]*\))+/g) ?? [])
        this.addRule(selector.trim(), declarations);
    }
  }

  private addRule(written: string, declarations: Declaration[]): void {
    const selector = written.replace(/::?(before|marker)$/i, '');
    if (selector === '') return;
    let matches: Rule['matches'];
    try {
      matches = compile(selector, this.options);
    } catch {
      // A browser also skips a selector that it does not know.
      return;
    }
    const rank = specificity(selector) * 1e6 + this.count++;
    const subject = /[\\([]/.test(selector) ? '' : (selector.split(/[\s>+~]/).at(-1) ?? '');
    const key = (/[#.][\w-]+(?=$|[#.:])/.exec(subject) ?? /^\w+/.exec(subject))?.[0].toLowerCase() ?? '';
    const rule = { matches, before: selector !== written, rank, declarations };
    if (!this.rules.get(key)?.push(rule)) this.rules.set(key, [rule]);
  }
}

/** Only a value that is one `var()` as a whole is replaced, so a value cannot grow. */
function substituted(value: string, variables: Variables | undefined): string {
  const [, name, fallback] = /^var\(\s*(--[\w-]+)\s*(?:,(.*))?\)$/.exec(value) ?? [];
  if (!name) return value;
  let scope = variables;
  while (scope && !scope.own.has(name)) scope = scope.outer;
  return scope?.own.get(name) ?? fallback?.trim() ?? value;
}

function specificity(selector: string): number {
  const count = (pattern: RegExp): number => selector.match(pattern)?.length ?? 0;
  return 10_000 * count(/#/g) + 100 * count(/[.[]|:(?!not|is)/g) + count(/(?:^|[\s>+~(])[a-z]/gi);
}

function declarationsIn(block: string): Declaration[] {
  return block.split(';').flatMap((declaration) => {
    const colon = declaration.indexOf(':');
    const property = declaration.slice(0, colon).trim().toLowerCase();
    if (colon < 0 || !RELEVANT.test(property)) return [];
    const [written = '', importance] = declaration.slice(colon + 1).split(/!\s*(important)/i);
    const value = /^(content|counter-)/.test(property) ? written : written.toLowerCase();
    return { property, value: value.trim(), important: importance !== undefined };
  });
}

function winners(declarations: Declaration[]): Style {
  const ordered = declarations.toSorted((a, b) => Number(a.important) - Number(b.important));
  return new Map(ordered.map(({ property, value }) => [property, value]));
}

function isForScreen(queries: string): boolean {
  return queries.split(',').some((query) => {
    const rest = query.replace(
      /\(\s*(min|max)-(?:device-)?width\s*:\s*([\d.]+)(\w*)\s*\)/gi,
      (_, bound: string, size: string, unit: string) => {
        const width = Number(size) * (/em/i.test(unit) ? 16 : 1);
        return (/min/i.test(bound) ? width <= SCREEN_WIDTH : width >= SCREEN_WIDTH) ? '' : 'unmet';
      },
    );
    return rest.replace(MET_BY_SCREEN, '').trim() === '';
  });
}

function adapterFor(root: Element): Options<Node, Element>['adapter'] {
  const parents = new Map<Node, Element>();
  const note = (parent: Element): void => {
    for (const child of parent.children) {
      if (typeof child === 'string') continue;
      parents.set(child, parent);
      note(child);
    }
  };
  note(root);
  return {
    isTag: (node) => typeof node !== 'string',
    getAttributeValue: (element, name) => element.attributes[name],
    hasAttrib: (element, name) => Object.hasOwn(element.attributes, name),
    getName: (element) => element.name,
    getChildren: (node) => (typeof node === 'string' ? [] : node.children),
    // The tree's own root is no element of the page, and `:root` must not match it.
    getParent: (element) => (parents.get(element) === root ? null : (parents.get(element) ?? null)),
    getSiblings: (node) => parents.get(node)?.children ?? [node],
    getText: textOf,
    removeSubsets: (nodes) => nodes,
  };
}
