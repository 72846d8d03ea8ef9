const ENTITIES = new Map(
  Object.entries({
    amp: '&',
    lt: '<',
    gt: '>',
    quot: '"',
    apos: "'",
    nbsp: ' ',
    euro: '€',
    pound: '£',
    minus: '-',
  }),
);

function withoutEntities(text: string): string {
  return text.replace(/&(?:#(\d{1,7})|#x([\da-f]{1,6})|(\w{2,6}));/gi, (whole, decimal, hex, name) => {
    if (name) return ENTITIES.get(name) ?? whole;
    const point = decimal ? Number(decimal) : Number.parseInt(hex, 16);
    return point <= 0x10ffff ? String.fromCodePoint(point) : whole;
  });
}

const withoutTags = (text: string): string =>
  text.replace(/<br\s?\/?>/gi, ' ').replace(/<\/?(?:b|i|u|em|strong|span|sup|sub|code|a|p)\b[^<>]*>/gi, '');

/** What a reader sees of a cell, for each way of escaping. A line break inside a cell becomes a space. */
export const UNESCAPE = {
  json: (text: string): string =>
    text.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, hex, letter) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : letter.replace(/[bfnrt]/, ' '),
    ),
  markdown: (text: string): string =>
    withoutEntities(withoutTags(text).replace(/\\([!-/:-@[-`{-~])|\*\*/g, '$1')),
  xml: (text: string): string => withoutEntities(withoutTags(text)),
};
