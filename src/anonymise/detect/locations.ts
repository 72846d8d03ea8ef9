import { type Finding, matchesOf, type Scene } from './scene.js';

const DEGREES = String.raw`-?\d{1,3}\.\d{4,16}`;
const COORDINATES = [
  new RegExp(String.raw`\b(?:lat|latitude|lon|lng|longitude)"? ?[:=] ?"?(${DEGREES})`, 'gi'),
  /(?<![\w.,$£€-])-?[1-8]\d?\.\d{5,16}°?(?: ?[NS])?, ?-?1?\d\d?\.\d{5,16}(?![\d.]\d|,\s?-?\d)/g,
];

const ROAD = /(?<![\w/.])[ABM]\d{2,4}(?![\w]|[.,]\d)/g;
const OF_ROADS =
  /\b(?:roads?|roundabout|bypass|junction|motorway|highways?|lay-?by|traffic|carriageway)\b|\b(?:on|along|off|onto) the [ABM]\d/i;
const NEARBY = 80;

/** Coordinates and the numbers of roads, which place an organisation as surely as its address does. */
export function* locations({ text }: Scene): Generator<Finding> {
  for (const { start, end } of (/\.\d{4}/.test(text) ? COORDINATES : []).flatMap((pattern) =>
    matchesOf(text, pattern),
  ))
    yield { start, end, type: 'ADDRESS', reason: 'coordinates on a map' };
  for (const { start, end } of matchesOf(text, ROAD)) {
    if (OF_ROADS.test(text.slice(Math.max(0, start - NEARBY), end + NEARBY)))
      yield { start, end, type: 'ADDRESS', reason: 'the number of a road' };
  }
}
