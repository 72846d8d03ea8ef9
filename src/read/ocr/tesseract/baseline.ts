import type { Box } from '../../../model/content.js';
import { median, quantile } from '../../../model/statistics.js';
import { bottomOf, middleOf } from '../../layout/geometry.js';
import type { Band } from './bands.js';

/** Fewer letters than this on one line are no guide to a phrase's own baseline. */
const FEWEST_AGREEING = 3;

/** Gives the height on the page, at each place across it, of the baseline under some of a band's shapes. */
export function baselineOf(shapes: Box[], band: Band): (x: number) => number {
  const lettersIn = (all: Box[]): Box[] => all.filter(({ height }) => height >= 0.55 * band.height);
  const [own, all] = [lettersIn(shapes), lettersIn(band.shapes)];
  const whole = fit(all, band.height, 0);
  const local = fit(own, band.height, whole.slope);
  const { level, slope } = local.agreeing >= Math.max(FEWEST_AGREEING, 0.55 * own.length) ? local : whole;
  return (x) => level + slope * x;
}

/** The line through the feet of most letters. Too few to show a slope take the one that is given. */
function fit(
  letters: Box[],
  height: number,
  given: number,
): { level: number; slope: number; agreeing: number } {
  const slopes = letters.slice(Math.ceil(letters.length / 2)).flatMap((far, index) => {
    const near = letters[index] as Box;
    const run = middleOf(far) - middleOf(near);
    return run > 2 * height ? [(bottomOf(far) - bottomOf(near)) / run] : [];
  });
  const fits = [given, ...(slopes.length >= 4 ? [median(slopes)] : [])].map((slope) => {
    const levels = letters.map((letter) => bottomOf(letter) - slope * middleOf(letter));
    const level = quantile(levels, 0.4);
    const misses = levels.reduce((total, own) => total + Math.min(Math.abs(own - level), 0.15 * height), 0);
    const agreeing = levels.filter((own) => Math.abs(own - level) < 0.1 * height).length;
    return { level, slope, misses, agreeing };
  });
  return fits.reduce((best, one) => (one.misses < best.misses ? one : best));
}
