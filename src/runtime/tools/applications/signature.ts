import type { Application, ApplicationField } from '../../../model/application.js';

/** No built-in tool's name begins with this, so a table cannot take one's place, whatever it is called. */
export const APPLICATION_PREFIX = 'app_';

/** The parameters that are not filters. No field may take their names. */
export const OWN_PARAMETERS: readonly string[] = ['order_by', 'descending', 'sum', 'group_by', 'page'];

export type Verb = 'get' | 'find' | 'total';

export interface Filter {
  name: string;
  field: ApplicationField;
  test: '=' | '>=' | '<=';
}

/** What a tool takes and gives. Its schema and the tool graph are both made from this. */
export interface Signature {
  name: string;
  verb: Verb;
  inputs: Filter[];
  outputs: ApplicationField[];
}

export function filtersOn(field: Pick<ApplicationField, 'name' | 'form'>): Omit<Filter, 'field'>[] {
  if (field.form === 'text') return [{ name: field.name, test: '=' }];
  const [low, high] = field.form === 'date' ? ['from', 'to'] : ['min', 'max'];
  return [
    { name: `${field.name}_${low}`, test: '>=' },
    { name: `${field.name}_${high}`, test: '<=' },
  ];
}

export function signaturesOf({ name, fields }: Application): Signature[] {
  const signature = (verb: Verb, taken: ApplicationField[], outputs: ApplicationField[]): Signature => ({
    name: `${APPLICATION_PREFIX}${name}_${verb}`,
    verb,
    inputs: taken.flatMap((field) => filtersOn(field).map((filter) => ({ ...filter, field }))),
    outputs,
  });
  const keys = fields.filter((field) => field.key);
  const totalled = fields.filter((field) => field.form !== 'date');
  return [
    ...(keys.length > 0 ? [signature('get', keys, fields)] : []),
    signature('find', fields, fields),
    ...(fields.some((field) => field.form === 'number') ? [signature('total', fields, totalled)] : []),
  ];
}
