import { once } from 'node:events';
import { inflateDirectly } from '../../read/pdf/inflate.js';
import type { Handler } from './executor.js';
import { sentError, type ThreadJob, type ThreadMessage } from './thread-messages.js';

// Libraries print warnings that can quote a document. These streams are the thread's own, not the host's.
for (const stream of [process.stdout, process.stderr]) stream.write = () => true;
inflateDirectly();

let current: { id: string; handler: Handler<unknown, unknown> } | undefined;

export async function preload(module: string): Promise<void> {
  await import(module);
}

export default async function run({ module, name, setupId, input, port }: ThreadJob): Promise<unknown> {
  const say = (message: ThreadMessage): void => port.postMessage(message);
  try {
    const id = `${module} ${name} ${setupId}`;
    if (current?.id !== id) {
      current?.handler.close?.();
      current = undefined;
      const kind = (await import(module))[name];
      say('needs setup');
      const [{ setup }] = await once(port, 'message');
      current = { id, handler: kind.open(setup) };
    }
    say('started');
    return await current.handler.run(input, (progress) => say({ progress }));
  } catch (error) {
    say({ error: sentError(error) });
    // A library may be left in any state by an error, so this thread waits for the pool to replace it.
    return new Promise(() => {});
  }
}
