import { z } from 'zod';

// Every vendor's export is mapped onto these items. They refer to each other by the vendor's ids, which are never shown.

export interface Moment {
  /** `YYYY-MM-DD at HH:MM`, in the zone that the export wrote it in. */
  shown: string;
  /** Milliseconds since 1970, for putting moments in order. */
  time: number;
}

export interface User {
  is: 'user';
  id: string;
  /** The first is the one that is shown. */
  names: Maybe[];
  handles?: Maybe[];
  email?: Maybe;
  isBot?: boolean | null;
}

/** A channel is public only if some entry lists it so, and none as private. */
export interface Channel {
  is: 'channel';
  id: string;
  name?: Maybe;
  isPrivate: boolean;
}

interface Writing {
  /** A user's id. */
  author?: Maybe;
  at: Moment;
  edited?: Moment | null;
  text: string;
  /** The names of attached files. */
  files?: Maybe[];
}

export interface Message extends Writing {
  is: 'message';
  id: string;
  /** A channel's id or name. */
  channel: string;
  /** The channel's name, unless a list gives one. */
  channelName?: string;
  /** The id of the message that opened its thread. */
  thread?: Maybe;
  /** The title of its thread. */
  topic?: Maybe;
}

export interface Ticket extends Writing {
  is: 'ticket';
  id: string;
  key: string;
  /** It goes before the key, where an export has several projects that each count from 1. */
  project?: string;
  title: string;
  updated?: Moment | null;
  /** Each field's values at the time of the export. */
  fields: Record<string, Maybe[]>;
  /** The fields whose every change is in the export, so that their first values can be worked out. */
  tracked?: readonly string[];
  /** The name of the security level that limits who may see it. */
  restrictedTo?: Maybe;
}

export interface Comment extends Writing {
  is: 'comment';
  id?: string;
  ticket: string;
  isInternal?: boolean;
}

export interface Change {
  is: 'change';
  ticket: string;
  author?: Maybe;
  at: Moment;
  field: string;
  before?: Maybe;
  after?: Maybe;
  /** It follows from a field such as the time of closing, and counts only if the history has no such change. */
  isImplied?: true;
}

/** The changes that turn one list of values into another. */
export function replacing(change: Change, old: readonly string[], now: readonly string[]): Change[] {
  return [
    ...old.filter((value) => !now.includes(value)).map((before) => ({ ...change, before })),
    ...now.filter((value) => !old.includes(value)).map((after) => ({ ...change, after })),
  ];
}

export interface Release {
  is: 'release';
  name: string;
  at: Moment;
}

/** Part of the export is known to be missing. The reason gives the cause and what to do. */
export interface Gap {
  is: 'gap';
  reason: string;
}

export type Item = User | Channel | Message | Ticket | Comment | Change | Release | Gap;
export type Maybe = string | null | undefined;

export function itemsOf<Is extends Item['is']>(items: readonly Item[], is: Is): (Item & { is: Is })[] {
  return items.filter((item): item is Item & { is: Is } => item.is === is);
}

export const present = (values: readonly Maybe[] = []): string[] =>
  values.flatMap((value) => value?.trim() || []);

/** Stands in a text for a user, until the user's name is known. `label` is shown if it never is. */
export const mention = (id: string, label = id): string => `\uE000${id}\uE001${label}\uE002`;
export const MENTION = /\uE000([^\uE000-\uE002]*)\uE001([^\uE000-\uE002]*)\uE002/g;

export function momentAt(time: number): Moment {
  return { shown: new Date(time).toISOString().slice(0, 16).replace('T', ' at '), time };
}

export const dayOf = ({ shown }: Moment): string => shown.slice(0, 10);
export const byTime = (a: { at: Moment }, b: { at: Moment }): number => a.at.time - b.at.time;

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(Z|UTC|[+-]\d\d:?\d\d)?)?$/;
const LAST_SECOND = 2 ** 33;

/** An ISO 8601 time, or seconds since 1970. A time without a zone is ordered as UTC, so no machine's zone counts. */
export const moment = z.union([z.string(), z.number()]).transform((written, context): Moment => {
  const [, day, clock, seconds = '', zone = 'Z'] = ISO_TIME.exec(String(written).replaceAll('/', '-')) ?? [];
  const time = day
    ? Date.parse(`${day}T${clock ?? '00:00'}${seconds}${zone.replace('UTC', 'Z')}`)
    : Number(written) * 1000;
  if (time > 0 && time < LAST_SECOND * 1000)
    return day ? { shown: clock ? `${day} at ${clock}` : day, time } : momentAt(time);
  context.addIssue({ code: 'custom', message: 'is not a time' });
  return z.NEVER;
});

export const id = z.union([z.string(), z.number()]).transform(String);
/** A detail that is missing or has another form costs only itself. */
export const optional = <Schema extends z.ZodType>(schema: Schema) => schema.nullish().catch(undefined);
export const words = optional(z.string());
export const listOf = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .array(optional(schema))
    .catch([])
    .transform((list) => list.flatMap((item) => (item === undefined || item === null ? [] : [item])));
