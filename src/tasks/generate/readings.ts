import type { Reading } from '../../model/walk.js';
import { boundsOf, type Read, type Step, stepsOf } from './query.js';

/** A walk as the calls that an agent would make. */
export function readingsOf(last: Step): Reading[] {
  return stepsOf(last).map((step) => {
    const gives = step.value.text;
    if (step.kind !== 'combine') return { tool: step.tool.signature.name, ...callOf(step), gives };
    const expression = step.inputs.map(({ value }) => value.text).join(` ${step.operator} `);
    return { tool: 'calculate', arguments: { expression }, at: ['value'], gives };
  });
}

function callOf({ kind, tool, conditions, by, lowest, output }: Read): Pick<Reading, 'arguments' | 'at'> {
  const filters = Object.fromEntries(
    conditions.flatMap((condition) => {
      const { low, high } = boundsOf(condition);
      return tool.signature.inputs.flatMap(({ name, field, test }) => {
        const bound = test === '<=' ? high : low;
        return field === condition.column.field && bound ? [[name, bound.text]] : [];
      });
    }),
  );
  const { name } = output.field;
  switch (kind) {
    case 'lookup':
      return { arguments: filters, at: ['cells', name] };
    case 'match':
      return { arguments: filters, at: ['rows', 0, 'cells', name] };
    case 'top':
      return {
        arguments: { ...filters, order_by: by?.field.name, descending: !lowest },
        at: ['rows', 0, 'cells', name],
      };
    case 'total':
      return { arguments: { ...filters, sum: name }, at: ['sum'] };
    case 'leader':
      return { arguments: { ...filters, sum: by?.field.name, group_by: name }, at: ['groups', 0, 'value'] };
  }
}
