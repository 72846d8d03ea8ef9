import type { Evidence } from '../../../tasks/evidence.js';

/** The folder that holds a document. An attachment counts as lying beside its message. */
export function folderOf(document: string, evidence: Evidence): string {
  const found = evidence.document(document);
  if (found?.parent && evidence.document(found.parent)) return folderOf(found.parent, evidence);
  return found?.path.split('/').slice(0, -1).join('/') ?? '';
}
