import Database from 'better-sqlite3';
import type { WorldDocument } from '../../model/world.js';
import { foldWords } from '../../text/folding.js';
import { encodePage } from './layouts.js';
import { WORLD_FORMAT, WORLD_SCHEMA } from './schema.js';

/** Writes a new world file. Rows are only ever added, so no free page can hold dropped text. */
export function writeWorld(
  file: string,
  documents: Iterable<WorldDocument>,
  meta: Record<string, string>,
): void {
  const database = new Database(file);
  try {
    database.pragma('journal_mode = MEMORY');
    database.pragma('secure_delete = ON');
    database.pragma('cache_size = -4000');
    database.pragma(`user_version = ${WORLD_FORMAT}`);
    database.exec(WORLD_SCHEMA);
    const addMeta = database.prepare('INSERT INTO meta VALUES (?, ?)');
    const addFile = database.prepare('INSERT INTO files VALUES (?, ?, ?, ?)');
    const addSegment = database.prepare('INSERT INTO segments VALUES (NULL, ?, ?, ?, ?, ?, ?)');
    const addLayout = database.prepare('INSERT INTO layouts VALUES (?, ?, ?)');
    const addWords = database.prepare('INSERT INTO search (rowid, words) VALUES (?, ?)');
    database.transaction(() => {
      for (const entry of Object.entries(meta)) addMeta.run(...entry);
      for (const { id, path, format, tables, segments } of documents) {
        addFile.run(id, path, format, JSON.stringify(tables));
        for (const segment of segments) {
          const row = segment.row ? JSON.stringify(segment.row) : null;
          const added = addSegment.run(
            segment.id,
            id,
            segment.knownAt ?? null,
            Number(segment.line),
            segment.text,
            row,
          );
          const { page, mail } = segment;
          if (page || mail)
            addLayout.run(
              added.lastInsertRowid,
              page ? encodePage(page) : null,
              mail ? JSON.stringify(mail) : null,
            );
          addWords.run(added.lastInsertRowid, foldWords(segment.text).join(' '));
        }
      }
    })();
  } finally {
    database.close();
  }
}
