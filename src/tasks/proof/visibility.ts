import { parseArea, placesIn } from '../../model/areas.js';
import { obtained } from '../../model/collections.js';
import type { Key } from '../../model/task.js';
import type { Segment } from '../../model/world.js';
import type { View } from '../../runtime/world/view.js';
import { foldText } from '../../text/folding.js';
import type { Player, Trial } from './player.js';

/** The evidence can be read in the task's view, and what shows the answer cannot. */
export function visibilityTrials({ view, key }: Player): Trial[] {
  // The items of one queue cite the same books.
  const read = new Map<string, { segments: Segment[]; folded?: string }>();
  const shown = (id: string): { segments: Segment[]; folded?: string } => {
    const line = view.line(id);
    return obtained(read, id, () => ({ segments: line ? [line] : view.segmentsOf(id) }));
  };
  const readable = (id: string): boolean => shown(id).segments.some(({ text }) => /\S/.test(text));
  const evidenceShows = key.proof.evidence.every(({ source, quotes }) => {
    const found = shown(source);
    if (quotes.length > 0) found.folded ??= foldText(found.segments.map(({ text }) => text).join('\n'));
    const hasText = found.segments.length > 1 || Boolean(found.segments[0]?.text);
    return hasText && quotes.every((quote) => found.folded?.includes(foldText(quote)));
  });
  return [
    ...emptiedTrials(view, key),
    { group: 'view', name: 'the evidence is readable', passed: evidenceShows },
    {
      group: 'view',
      name: 'what shows the answer is hidden',
      passed: key.proof.concealed.every((id) => !readable(id)),
    },
  ];
}

function emptiedTrials(view: View, { checks }: Key): Trial[] {
  const rules = checks.flatMap((check) => (check.type === 'item' ? check.rules : []));
  const emptied = rules.flatMap((rule) => {
    if (rule.type !== 'formulas') return [];
    const [area, workbook] = [parseArea(rule.cells, rule.table), view.sharedWorkbook(rule.document)];
    return [area && workbook && !placesIn(area).some((place) => workbook.cell(place))];
  });
  return emptied.length === 0
    ? []
    : [{ group: 'view', name: 'the cells to restore are empty', passed: emptied.every(Boolean) }];
}
