import type { Status } from '../server/workbench.js';
import { get, post, reloadAll } from './api.js';
import { shared } from './shared.js';
import { toast } from './toast.js';

const POLL_MS = 400;

const status = shared<Status>({ batch: 0, pending: 0, rebuild: { state: 'idle' } });
let poll: ReturnType<typeof setTimeout> | undefined;

/** While the dialog is open, the function that takes its outcome. */
export const reviewerQuestion = shared<((answered: boolean) => void) | undefined>(undefined);

export const useStatus: () => Status = status.use;

export async function refreshStatus(): Promise<void> {
  const now = await get<Status>('status').catch(() => undefined);
  if (!now) return;
  const before = status.get();
  status.set(now);
  if (before.batch > 0 && now.batch !== before.batch) {
    reloadAll();
    toast(`Batch ${now.batch} is built.`);
  }
  clearTimeout(poll);
  if (now.rebuild.state === 'running') poll = setTimeout(refreshStatus, POLL_MS);
}

export async function startRebuild(): Promise<void> {
  await post('rebuild');
  await refreshStatus();
}

export function askReviewer(): Promise<boolean> {
  return new Promise((resolve) => reviewerQuestion.set(resolve));
}

/** Asks who is reviewing unless that is known. False if they will not say. */
export async function needReviewer(): Promise<boolean> {
  return status.get().reviewer !== undefined || askReviewer();
}
