import type { ComponentChildren, ComponentProps, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Fetched } from './api.js';
import { useKeys } from './keys.js';

export type Tone = 'good' | 'warn' | 'bad' | 'info';
type With<Props = object> = Props & { children?: ComponentChildren };

export function Page(
  props: With<{ title: string; lead?: ComponentChildren; actions?: ComponentChildren }>,
): JSX.Element {
  return (
    <div class="page">
      <header class="row">
        <div class="grow">
          <h1>{props.title}</h1>
          {props.lead && <p class="muted">{props.lead}</p>}
        </div>
        {props.actions}
      </header>
      {props.children}
    </div>
  );
}

export function Card(props: With<{ title?: ComponentChildren; actions?: ComponentChildren }>): JSX.Element {
  return (
    <section class="card">
      {(props.title || props.actions) && (
        <header class="row">
          <h2 class="grow">{props.title}</h2>
          {props.actions}
        </header>
      )}
      {props.children}
    </section>
  );
}

type ButtonProps = ComponentProps<'button'> & { kind?: 'primary' | 'danger' | 'quiet'; keys?: string };

/** `keys` only shows the shortcut; `useKeys` binds it. */
export function Button({ kind, keys, children, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={`button ${kind ?? ''}`} aria-keyshortcuts={keys} {...rest}>
      {children}
      {keys && (
        <span aria-hidden="true">
          <Kbd>{keys}</Kbd>
        </span>
      )}
    </button>
  );
}

export function Kbd({ children }: With): JSX.Element {
  return <kbd>{children}</kbd>;
}

export function Badge({ tone, children }: With<{ tone?: Tone }>): JSX.Element {
  return <span class={`badge ${tone ?? ''}`}>{children}</span>;
}

export function Notice({ tone = 'info', children }: With<{ tone?: Tone }>): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      {children}
    </div>
  );
}

export function Empty({ title, children }: With<{ title: string }>): JSX.Element {
  return (
    <div class="empty">
      <h2>{title}</h2>
      <div class="muted">{children}</div>
    </div>
  );
}

export function Field({
  label,
  hint,
  children,
}: With<{ label: string; hint?: ComponentChildren }>): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>{label}</span>
      {children}
      {hint && <small class="muted">{hint}</small>}
    </label>
  );
}

export function Loaded<Data>(props: {
  of: Fetched<Data>;
  children: (data: Data) => ComponentChildren;
}): ComponentChildren {
  const { data, error } = props.of;
  if (error) return <Notice tone="bad">{error}</Notice>;
  return data === undefined ? <p class="loading muted">Loading…</p> : props.children(data);
}

export function Pager(props: {
  offset: number;
  limit: number;
  total: number;
  onOffset: (offset: number) => void;
}): JSX.Element | null {
  const { offset, limit, total, onOffset } = props;
  if (offset === 0 && total <= limit) return null;
  const [first, last, all] = [offset + 1, Math.min(offset + limit, total), total].map((count) =>
    count.toLocaleString('en'),
  );
  return (
    <div class="row pager small" data-repeats>
      <span class="grow muted">{`${first}–${last} of ${all}`}</span>
      <Button kind="quiet" disabled={offset === 0} onClick={() => onOffset(Math.max(0, offset - limit))}>
        Previous
      </Button>
      <Button kind="quiet" disabled={offset + limit >= total} onClick={() => onOffset(offset + limit)}>
        Next
      </Button>
    </div>
  );
}

export function Tabs(props: {
  tabs: { id: string; label: ComponentChildren; href: string }[];
  current: string;
}): JSX.Element {
  const step = (by: number) => () => {
    const next = props.tabs[props.tabs.findIndex(({ id }) => id === props.current) + by];
    if (next) location.assign(next.href);
  };
  useKeys({ '[': step(-1), ']': step(1) });
  return (
    <nav class="tabs">
      {props.tabs.map(({ id, label, href }) => (
        <a key={id} href={href} aria-current={id === props.current ? 'page' : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: With<{ title: string; onClose: () => void }>): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="stack">
        <h2>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}
