import type { TextRange } from '../../model/content.js';
import { memoised } from '../words/memo.js';
import { matchesOf } from './scene.js';

const TIME_ZONE =
  /(?<![\w/.-])(?:Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)(?:\/[A-Z][A-Za-z_-]{2,30}){1,2}|\b(?:(?:Central|Eastern|Western|Mountain|Pacific|Atlantic|European|British|Greenwich|Australian|Coordinated) ){1,3}(?:(?:Standard|Daylight|Summer|Mean|Universal) )?Time\b/g;

function isKnownZone(timeZone: string): boolean {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone !== '';
  } catch {
    return false;
  }
}

const isZone = memoised((written) => written.includes(' ') || isKnownZone(written));

/** A time zone is part of a time, and too wide to identify anyone. */
export function timeZones(text: string): TextRange[] {
  return matchesOf(text, TIME_ZONE).filter(({ value }) => isZone(value));
}
