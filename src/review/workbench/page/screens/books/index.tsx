import type { JSX } from 'preact';
import { outOf } from '../../../../../pack/report/figures.js';
import type { BookRow } from '../../../routes/books/index.js';
import { Indexed, KeyHints } from '../../review/parts.js';
import { QueueFilter, QueueList, useQueue } from '../../review/queue.js';
import type { Screen } from '../../screen.js';
import { Badge, Empty, Page } from '../../ui.js';
import { Describe } from './describe.js';

const CSS = `
.split.books { grid-template-columns: 290px minmax(0, 1fr); }
.describe { overflow: auto; }
.describe > * { flex: none; }
.describe h2 { overflow-wrap: anywhere; }
.describe .facts { display: grid; grid-template-columns: repeat(auto-fit, minmax(125px, 1fr)); gap: 10px; align-items: start; }
.describe .framed { overflow-x: auto; border: 1px solid var(--line); border-radius: 6px; }
.describe :is(th, td) { padding: 3px 8px; max-width: 260px; font-size: 12.5px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.describe th select { display: block; width: 124px; max-width: none; margin: 2px 0; padding: 2px 4px; font-weight: 400; color: var(--ink); }
.describe .applies { flex-basis: 300px; }
.describe pre { padding: 8px 10px; background: var(--wash); }
`;

const STATES = { open: 'Lost', books: 'Books', all: 'All files' };

function Books(): JSX.Element {
  const queue = useQueue<BookRow>('books');
  const { current } = queue;
  return (
    <>
      <div class="fill split books">
        <div class="pane">
          <QueueFilter queue={queue} states={STATES} placeholder="Find a file" />
          <QueueList queue={queue}>
            {({ path, book, decided }) => (
              <>
                <div class="row">
                  <b class="grow clip" title={path}>
                    {path}
                  </b>
                  {decided && <Badge tone="good">Described</Badge>}
                  {book?.withheld && <Badge tone="warn">Withheld</Badge>}
                </div>
                <div class="small muted clip">
                  {book
                    ? `${outOf(book.recorded, book.lines)} money lines read`
                    : 'Does not look like a book'}
                </div>
              </>
            )}
          </QueueList>
        </div>
        {current ? (
          <Describe key={`${current.id} ${current.decided?.id}`} row={current} />
        ) : (
          queue.fetched.data && (
            <Empty
              title={queue.show === 'open' && !queue.search ? 'No money line was lost' : 'Nothing to show'}
            >
              Choose Books or All files to describe a file that was read wrongly.
            </Empty>
          )
        )}
      </div>
      <KeyHints
        hints={[
          ['j k', 'move'],
          ['/', 'find'],
          ['u', 'undo'],
        ]}
      />
    </>
  );
}

function View(): JSX.Element {
  return (
    <Page
      title="Books"
      lead="Say what a file is, and see the records that it then gives. The file itself is never changed."
    >
      <Indexed>{() => <Books />}</Indexed>
    </Page>
  );
}

export const booksScreen: Screen = { id: 'books', title: 'Books', View, css: CSS };
