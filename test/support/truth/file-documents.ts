import { posix } from 'node:path';

export function fileDocuments({ item, rules: [{ expected }] }, _task, { truth, world, idOf, files }) {
  const own = files.get(item);
  const copies = truth.files.filter((file) => file === own || (own?.paper && file.paper === own.paper));
  const foldersOf = (given) =>
    given.flatMap(({ path }) => world.file(idOf(path))?.path ?? []).map((path) => posix.dirname(path));
  const { anyOf } = expected.folder;
  return (
    anyOf.every((folder) => foldersOf(copies).includes(folder)) &&
    foldersOf(copies.filter(({ filed }) => filed)).every((folder) => anyOf.includes(folder))
  );
}
