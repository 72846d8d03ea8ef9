import { parseArea, placesIn } from '../../model/areas.js';
import type { Key, Task } from '../../model/task.js';
import type { View } from '../../runtime/world/view.js';
import { sharedWorkbook } from '../../runtime/world/workbooks.js';
import { foldText } from '../../text/folding.js';
import type { Player, Trial } from './player.js';

/** The evidence can be read in the task's view, and what shows the answer cannot. */
export function visibilityTrials({ view, task, key }: Player): Trial[] {
  // The items of one queue cite the same books.
  const read = new Map<string, string | undefined>();
  const readable = (id: string): string | undefined => {
    if (!read.has(id)) read.set(id, folded(id));
    return read.get(id);
  };
  const folded = (id: string): string | undefined => {
    const texts =
      view.line(id)?.text ??
      view
        .segmentsOf(id)
        .map(({ text }) => text)
        .join('\n');
    return texts ? foldText(texts) : undefined;
  };
  const evidenceShows = key.proof.evidence.every(({ source, quotes }) => {
    const text = readable(source);
    return text !== undefined && quotes.every((quote) => text.includes(foldText(quote)));
  });
  return [
    ...emptiedTrials(view, task, key),
    { group: 'view', name: 'the evidence is readable', passed: evidenceShows },
    {
      group: 'view',
      name: 'what shows the answer is hidden',
      passed: key.proof.concealed.every((id) => !readable(id)),
    },
  ];
}

function emptiedTrials(view: View, task: Task, { checks }: Key): Trial[] {
  const rules = checks.flatMap((check) => (check.type === 'item' ? check.rules : []));
  const emptied = rules.flatMap((rule) => {
    if (rule.type !== 'formulas') return [];
    const [area, workbook] = [
      parseArea(rule.cells, rule.table),
      sharedWorkbook(view, task.view, rule.document),
    ];
    return [area && workbook && !placesIn(area).some((place) => workbook.cell(place))];
  });
  return emptied.length === 0
    ? []
    : [{ group: 'view', name: 'the cells to restore are empty', passed: emptied.every(Boolean) }];
}
