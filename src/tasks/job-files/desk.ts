import picomatch from 'picomatch';
import { obtained, perObject } from '../../model/collections.js';
import type { TypedTable } from '../../model/derivation.js';
import type { Segment, WorldFile } from '../../model/world.js';
import { View } from '../../runtime/world/view.js';
import type { World } from '../../runtime/world/world.js';
import { foldText } from '../../text/folding.js';
import { type DeskSources, sourcesOf } from '../derive/sources.js';
import type { Evidence } from '../evidence.js';
import { malformed } from './refusal.js';

/** The records as they stood on one morning, or all of them. */
export interface Desk {
  view: View;
  sources: DeskSources;
}

export function deskOf(world: World, evidence: Evidence, before?: string, hide: string[] = []): Desk {
  const view = new View(world, { before, hide, show: [], inbox: [] });
  return { view, sources: sourcesOf(view, evidence) };
}

const matchedIn = perObject((_: World) => new Map<string, WorldFile[]>());

/** The documents at a path, below a folder, or under a glob, in path order. */
export function filesAt(path: string, world: World): WorldFile[] {
  return obtained(matchedIn(world), path, () => matching(path.replace(/^\.?\/|\/$/g, ''), world));
}

function matching(path: string, world: World): WorldFile[] {
  if (!path) return world.filesUnder('');
  const exact = world.filesUnder(path).filter((file) => file.path === path);
  if (exact.length > 0) return exact;
  if (!/[*?]/.test(path)) return world.filesUnder(`${path}/`);
  // Brackets are common in the names of files, so only stars and question marks are wild.
  const fits = picomatch(path.replace(/[()[\]{}!+@|]/g, '\\$&'), { dot: true, nocase: true, windows: false });
  return world.filesUnder('').filter((file) => fits(file.path));
}

/** A sheet goes by its name, and the records that were read from a text by their type, such as `posting`. */
export function tableName({ document, table }: TypedTable, { view }: Desk): string {
  return typeof table === 'string' ? table : (view.file(document)?.tables[table]?.name ?? '');
}

export function tablesNamed(name: string | undefined, document: string, desk: Desk): TypedTable[] {
  const tables = desk.sources.tablesOf(document);
  return name ? tables.filter((table) => foldText(tableName(table, desk)) === foldText(name)) : tables;
}

/** A document's segments, or those of one table with its titles and headings. */
export function segmentsNamed(name: string | undefined, document: string, desk: Desk): readonly Segment[] {
  const segments = desk.view.segmentsOf(document);
  if (!name) return segments;
  const sheets = (desk.view.file(document)?.tables ?? []).map(
    (one) => foldText(one.name ?? '') === foldText(name),
  );
  const rows = new Set(
    tablesNamed(name, document, desk).flatMap((table) => table.rows.map(({ segment }) => segment)),
  );
  return segments.filter(({ id, row }) => rows.has(id) || (row && sheets[row.table]));
}

export function columnIn({ columns }: TypedTable, name: string): TypedTable['columns'][number] | undefined {
  return (
    columns.find((column) => column.name === name) ??
    columns.find((column) => foldText(column.name) === foldText(name))
  );
}

export function describeTable(table: TypedTable, desk: Desk): string {
  return `"${tableName(table, desk)}": ${table.columns.map(({ name, type }) => `${name} (${type})`).join(', ')}`;
}

/** Refuses with the tables that a document does have. */
export function noTable(
  columns: readonly string[],
  name: string | undefined,
  document: string,
  desk: Desk,
): never {
  const tables = desk.sources.tablesOf(document).slice(0, 12);
  const has =
    tables.length > 0
      ? `Its tables are ${tables.map((table) => describeTable(table, desk)).join('; ')}`
      : 'It has no table, so use a pattern';
  const wanted = `${name ? ` "${name}"` : ''}${columns.length > 0 ? ` with the columns ${columns.join(', ')}` : ''}`;
  return malformed(`${desk.view.file(document)?.path} has no table${wanted}. ${has.slice(0, 900)}.`);
}
