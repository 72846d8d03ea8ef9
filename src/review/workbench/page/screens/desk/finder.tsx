import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { DeskRef } from '../../../routes/desk/desk-ref.js';
import type { Called } from '../../../routes/desk/index.js';
import { Button, Notice } from '../../ui.js';
import { usePost } from './state.js';
import { Named } from './values.js';
import { isId, plural } from './words.js';

/** What `list_documents` and `search` answer. */
interface Found {
  page: number;
  pages: number;
  total?: number;
  entries?: ({ folder: string; documents: number } | { id: string; path: string })[];
  hits?: { document: string; path: string; row?: string; text: string }[];
}

interface Props {
  deskRef: DeskRef;
  /** Search words. Without any, the folders are shown. */
  query: string;
  folder: string;
  onFolder(folder: string): void;
  onOpen(place: { document: string; row?: string }): void;
}

const nameIn = (path: string): string => path.split('/').at(-1) ?? path;

export function Finder({ deskRef, query, folder, onFolder, onOpen }: Props): JSX.Element {
  const [page, setPage] = useState(1);
  const call = query
    ? { tool: 'search', arguments: { query, page } }
    : { tool: 'list_documents', arguments: { folder, page } };
  const { data, error } = usePost<Called>('desk/call', { deskRef, log: [], call });
  const refusal = error ?? (data?.reply && 'error' in data.reply ? data.reply.error : undefined);
  const found = data?.reply && 'result' in data.reply ? (data.reply.result as Found) : undefined;
  const steps = folder.split('/').filter(Boolean);
  return (
    <>
      <div class="row desk-bar small" data-repeats>
        <span class="grow clip muted">
          {query
            ? found && `${plural(found.total ?? 0, 'place')} with all those words, newest first`
            : ['All files', ...steps].map((step, at) => (
                <span key={at}>
                  {at > 0 && ' / '}
                  <button
                    type="button"
                    class="desk-link"
                    onClick={() => onFolder(steps.slice(0, at).join('/'))}
                  >
                    {step}
                  </button>
                </span>
              ))}
        </span>
        {found && found.pages > 1 && (
          <>
            <span class="muted">{`Page ${found.page} of ${found.pages}`}</span>
            <Button kind="quiet" disabled={page === 1} onClick={() => setPage(page - 1)}>
              Previous
            </Button>
            <Button kind="quiet" disabled={page === found.pages} onClick={() => setPage(page + 1)}>
              Next
            </Button>
          </>
        )}
      </div>
      {refusal && <Notice tone="warn">{refusal}</Notice>}
      <div class="list grow desk-found">
        {found?.entries?.map((entry) =>
          'folder' in entry ? (
            <button type="button" key={entry.folder} onClick={() => onFolder(entry.folder)}>
              <b>{nameIn(entry.folder)} /</b>{' '}
              <span class="muted small">{plural(entry.documents, 'document')}</span>
            </button>
          ) : (
            <button type="button" key={entry.id} onClick={() => onOpen({ document: entry.id })}>
              {isId(nameIn(entry.path)) ? <Named id={entry.id} plain /> : nameIn(entry.path)}
            </button>
          ),
        )}
        {found?.hits?.map((hit, at) => (
          <button type="button" key={at} onClick={() => onOpen(hit)}>
            <div class="muted small clip">{hit.path}</div>
            <div class="small">{hit.text.replace(/\t+/g, ' · ')}</div>
          </button>
        ))}
      </div>
    </>
  );
}
