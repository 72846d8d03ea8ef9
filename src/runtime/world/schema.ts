/** Stored as the file's `user_version`. */
export const WORLD_FORMAT = 1;

/** The condition on a row of `segments` that one of its cells has a formula. */
export const HAS_FORMULA = `instr(row, '"formula":')`;

// The view orders through a subquery, since `group_concat(… ORDER BY …)` would stop the SQLite in many
// labs' Python from opening the file at all.
export const WORLD_SCHEMA = `
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE files (
  id TEXT PRIMARY KEY,
  path TEXT NOT NULL,
  format TEXT NOT NULL,
  tables TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX files_by_path ON files (path);
CREATE TABLE segments (
  position INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  document TEXT NOT NULL REFERENCES files (id),
  known_at TEXT,
  line INTEGER NOT NULL,
  text TEXT NOT NULL,
  row TEXT
);
CREATE INDEX segments_by_document ON segments (document, known_at);
CREATE TABLE layouts (position INTEGER PRIMARY KEY REFERENCES segments, page BLOB, mail TEXT);
CREATE VIRTUAL TABLE search USING fts5 (words, content='', columnsize=0, tokenize='ascii');
CREATE VIEW documents AS
  SELECT id, path,
    (SELECT group_concat(text, char(10))
       FROM (SELECT text FROM segments WHERE document = files.id ORDER BY position)) AS text
  FROM files;
`;
