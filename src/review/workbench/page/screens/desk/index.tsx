import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { TaskList } from '../../../routes/desk/index.js';
import { useGet } from '../../api.js';
import { href } from '../../navigation.js';
import type { Screen } from '../../screen.js';
import { Badge, Card, Empty, Loaded, Page, Pager } from '../../ui.js';
import { Play } from './play.js';
import { DESK_CSS } from './styles.js';
import { titled } from './words.js';

function Tasks({ family }: { family?: string }): JSX.Element {
  const [offset, setOffset] = useState(0);
  return (
    <Page
      title="Play a task"
      lead="Do a task with the agent's own tools and documents, then see how it is graded."
    >
      <Loaded of={useGet<TaskList>('desk/tasks', { family, offset })}>
        {(list) =>
          list.families.length === 0 ? (
            <Empty title="This batch has no task">The overview says what evidence each family lacks.</Empty>
          ) : (
            <div class="split desk-tasks">
              <nav class="list" aria-label="Families">
                {list.families.map(({ id, title, tasks }) => (
                  <a
                    key={id}
                    href={href('desk', 'family', id)}
                    aria-current={id === list.family}
                    onClick={() => setOffset(0)}
                  >
                    <span class="row">
                      <span class="grow">{title}</span>
                      <span class="muted">{tasks}</span>
                    </span>
                  </a>
                ))}
              </nav>
              <Card>
                <table>
                  <thead>
                    <tr>
                      <th>Task</th>
                      <th class="num">Items</th>
                      <th>Difficulty</th>
                      <th>Origin</th>
                      <th>Half</th>
                      <th />
                    </tr>
                  </thead>
                  <tbody>{list.tasks.map(rowOf)}</tbody>
                </table>
                <Pager offset={offset} limit={list.limit} total={list.total} onOffset={setOffset} />
              </Card>
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

function rowOf(task: TaskList['tasks'][number]): JSX.Element {
  return (
    <tr key={task.id}>
      <td>
        <a class="desk-link" href={href('desk', task.id)}>
          {task.opening}
        </a>
      </td>
      <td class="num">{task.items}</td>
      <td>{titled(task.difficulty)}</td>
      <td>{titled(task.origin)}</td>
      <td class="num">{task.split === 'train' ? 'Training' : 'Held-out'}</td>
      <td>
        {task.rejected ? (
          <Badge tone="bad">Rejected</Badge>
        ) : (
          task.held && <Badge tone="warn">Held back</Badge>
        )}
        {task.solved !== undefined && (
          <Badge tone={task.solved ? 'good' : undefined}>{task.solved ? 'Solved' : 'Tried'}</Badge>
        )}
      </td>
    </tr>
  );
}

export const deskScreen: Screen = {
  id: 'desk',
  title: 'Play',
  css: DESK_CSS,
  View: ({ path: [step, family] }) =>
    step && step !== 'family' ? <Play key={step} task={step} /> : <Tasks family={family} />,
};
