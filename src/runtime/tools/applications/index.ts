import { z } from 'zod';
import type { Application, ApplicationField } from '../../../model/application.js';
import { groupBy, perObject } from '../../../model/collections.js';
import { Fraction } from '../../../model/fraction.js';
import { type Desk, defineTool, type Tool } from '../../tool.js';
import { ToolError } from '../../tool-error.js';
import { optional, pageArgument, textArgument } from '../arguments.js';
import { clipped, paged } from '../paging.js';
import { type ApplicationRow, cellIn, comparableIn, compare, rowTest, visibleRows } from './rows.js';
import { type Filter, type Signature, signaturesOf } from './signature.js';

const CELL_LENGTH = 120;
const TITLE_LENGTH = 200;

const made = perObject((application: Application) =>
  signaturesOf(application).map((signature) => MAKERS[signature.verb](application, signature)),
);

/** The typed tools of a task's applications. */
export function applicationTools(applications: readonly Application[] = []): Tool[] {
  return applications.flatMap(made);
}

const MAKERS = { get: getTool, find: findTool, total: totalTool };

function getTool(application: Application, signature: Signature): Tool {
  const keys = signature.inputs.map(({ name }) => name).join(' or ');
  return defineTool({
    name: signature.name,
    description: `${titleOf(application)}: opens one line by its ${keys}.`,
    input: () => z.strictObject(filterShape(signature)),
    run(filters, desk) {
      if (Object.values(filters).every((value) => value === undefined)) throw new ToolError(`Give ${keys}.`);
      const [row] = matching(application, signature, filters, desk);
      if (!row) throw new ToolError('There is no such line.');
      return shown(row, application);
    },
  });
}

function findTool(application: Application, signature: Signature): Tool {
  const { fields } = application;
  return defineTool({
    name: signature.name,
    description: `${titleOf(application)}: lists the lines that pass all the filters given.`,
    input: () =>
      z.strictObject({
        ...filterShape(signature),
        order_by: optional(
          nameOf(fields, 'Sort by this field, lowest or earliest first. Empty cells go last.'),
        ),
        descending: optional(z.boolean().describe('Put the highest or latest first.')),
        page: pageArgument,
      }),
    run({ order_by, descending, page, ...filters }, desk) {
      const rows = matching(application, signature, filters, desk);
      const field = fields.find(({ name }) => name === order_by);
      const ordered = field ? sorted(rows, field, descending ? -1 : 1) : rows;
      const { entries, ...position } = paged(
        ordered.map((row) => shown(row, application)),
        page,
      );
      return { total: rows.length, ...position, rows: entries };
    },
  });
}

function totalTool(application: Application, signature: Signature): Tool {
  const numbers = signature.outputs.filter(({ form }) => form === 'number');
  return defineTool({
    name: signature.name,
    description: `${titleOf(application)}: adds up one field over the lines that pass all the filters given.`,
    input: () =>
      z.strictObject({
        ...filterShape(signature),
        sum: nameOf(numbers, 'The field to add up.'),
        group_by: optional(
          nameOf(application.fields, 'Also give a sum for each value of this field, highest first.'),
        ),
        page: pageArgument,
      }),
    run({ sum, group_by, page, ...filters }, desk) {
      const rows = matching(application, signature, filters, desk);
      const [summed, grouped] = [sum, group_by].map((wanted) =>
        application.fields.find(({ name }) => name === wanted),
      );
      if (!summed) throw new ToolError('sum must name a field.');
      const unread = rows.filter((row) => cellIn(row, summed) && !comparableIn(row, summed)).length;
      const whole = {
        rows: rows.length,
        sum: `${added(rows, summed)}`,
        ...(unread ? { not_numbers: unread } : {}),
      };
      if (!grouped) return whole;
      const groups = [...groupBy(rows, (row) => comparableIn(row, grouped)?.toString()).values()]
        .map((members) => ({ members, total: added(members, summed) }))
        .sort((a, b) => b.total.compare(a.total))
        .map(({ members, total }) => ({
          value: members[0] && textIn(members[0], grouped),
          rows: members.length,
          sum: `${total}`,
        }));
      const { entries, ...position } = paged(groups, page);
      return { ...whole, ...position, groups: entries };
    },
  });
}

function titleOf({ title }: Application): string {
  return clipped(title, TITLE_LENGTH);
}

function nameOf(fields: readonly ApplicationField[], description: string): z.ZodType<string> {
  return z.enum(fields.map(({ name }) => name)).describe(description);
}

function filterShape({ inputs }: Signature): Record<never, z.ZodType<string | undefined>> {
  return Object.fromEntries(inputs.map((filter) => [filter.name, optional(textArgument(meaning(filter)))]));
}

function meaning({ field: { label, form }, test }: Filter): string {
  if (form === 'text') return `"${label}" is this, in any case.`;
  if (form === 'date') return `"${label}" is on or ${test === '>=' ? 'after' : 'before'} this YYYY-MM-DD.`;
  return `"${label}" is at ${test === '>=' ? 'least' : 'most'} this plain decimal.`;
}

function matching(
  application: Application,
  { inputs }: Signature,
  filters: Partial<Record<string, string>>,
  { view }: Desk,
): ApplicationRow[] {
  const given = new Map(Object.entries(filters));
  const tests = inputs.flatMap((filter) => {
    const value = given.get(filter.name);
    return value === undefined ? [] : rowTest(filter, value);
  });
  return visibleRows(application, view).filter((row) => tests.every((test) => test(row)));
}

function sorted(rows: readonly ApplicationRow[], field: ApplicationField, sign: number): ApplicationRow[] {
  return rows
    .map((row) => ({ row, by: comparableIn(row, field) }))
    .sort(({ by: a }, { by: b }) => (a && b ? sign * compare(a, b) : Number(!a) - Number(!b)))
    .map(({ row }) => row);
}

function added(rows: readonly ApplicationRow[], field: ApplicationField): Fraction {
  return rows.reduce((total, row) => {
    const number = comparableIn(row, field);
    return number instanceof Fraction ? total.plus(number) : total;
  }, new Fraction(0n));
}

function textIn(row: ApplicationRow, field: ApplicationField): string | undefined {
  const cell = cellIn(row, field);
  return cell && clipped(field.form === 'text' ? cell.text : (cell.value ?? cell.text), CELL_LENGTH);
}

function shown(row: ApplicationRow, { fields }: Application): object {
  const cells = fields.map((field) => [field.name, textIn(row, field)]).filter(([, text]) => text);
  return { row: row.id, cells: Object.fromEntries(cells) };
}
