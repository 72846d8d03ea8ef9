import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Decided } from '../../../../workspace/review-store.js';
import type { OpenWork } from '../../routes/overview.js';
import { useGet } from '../api.js';
import { useKeys } from '../keys.js';
import { startRebuild, useStatus } from '../status.js';
import { attempt } from '../toast.js';
import { Badge, Button, Empty, Kbd, Loaded, Notice } from '../ui.js';
import { inWords, undo } from './deciding.js';

export function RiskBadge({ risk }: { risk: number }): JSX.Element {
  if (risk >= 60) return <Badge tone="bad">High</Badge>;
  return risk >= 40 ? <Badge tone="warn">Medium</Badge> : <Badge>Low</Badge>;
}

export function DecidedNotice({ decided }: { decided: Decided }): JSX.Element {
  const { name, kind } = decided.reviewer;
  return (
    <Notice tone="good">
      <div class="row">
        <span class="grow">
          {inWords(decided.decision)}.{' '}
          <span class="small">By {kind === 'model' ? `${name}, a model` : name}.</span>
        </span>
        <Button onClick={() => undo(decided)}>Undo</Button>
      </div>
    </Notice>
  );
}

export function KeyHints({ hints }: { hints: [keys: string, meaning: string][] }): JSX.Element {
  return (
    <p class="key-hints small muted">
      {hints.map(([keys, meaning]) => (
        <span key={keys}>
          {keys.split(' ').map((key) => (
            <Kbd key={key}>{key}</Kbd>
          ))}{' '}
          {meaning}
        </span>
      ))}
    </p>
  );
}

/** Shows its children only for a batch with a review index, and binds the undo key for them. */
export function Indexed({ children }: { children: (open: OpenWork) => ComponentChildren }): JSX.Element {
  const isRunning = useStatus().rebuild.state === 'running';
  useKeys({ u: () => undo() });
  const missing = (
    <Empty title="Rebuild once to start reviewing">
      <div class="stack">
        <p>
          This batch has no review index: an earlier Deskwork made it, or its build was stopped. A rebuild
          makes one.
        </p>
        <p>
          <Button kind="primary" disabled={isRunning} onClick={() => attempt(startRebuild)}>
            {isRunning ? 'Rebuilding…' : 'Rebuild now'}
          </Button>
        </p>
      </div>
    </Empty>
  );
  return (
    <Loaded of={useGet<OpenWork | null>('overview/open')}>
      {(open) => (open ? children(open) : missing)}
    </Loaded>
  );
}

/** Keeps the first match of `selector` in sight whenever `inputs` change. */
export function useReveal<Box extends HTMLElement>(
  selector: string,
  block: ScrollLogicalPosition,
  inputs: unknown[],
): { current: Box | null } {
  const box = useRef<Box>(null);
  useLayoutEffect(() => void box.current?.querySelector(selector)?.scrollIntoView({ block }), inputs);
  return box;
}
