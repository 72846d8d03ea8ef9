import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { LISTED } from '../../../../../anonymise/review/reasons.js';
import type { Comparison, Piece } from '../../../routes/privacy/comparison.js';
import { useKeys } from '../../keys.js';
import { decide, inWords, typeName, undo } from '../../review/deciding.js';
import { useReveal } from '../../review/parts.js';
import { Button } from '../../ui.js';
import { MarkDialog, MergeDialog } from './dialogs.js';

const NAME_TYPES = ['PERSON', 'ORG', 'PLACE', 'NAME'];
const WORD = /[\p{L}\p{M}\p{N}]/u;

/** Printed pages are padded to keep their columns, which half a window has no room for. */
const narrowed = (text: string): string => text.replace(/ {4,}/g, '   ');
const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** The words that the mouse has selected, grown to whole ones. */
function selectedWords(): string {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return '';
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  const text = selection.toString();
  const before =
    /[\p{L}\p{M}\p{N}]*$/u.exec(startContainer.nodeValue?.slice(0, startOffset) ?? '')?.[0] ?? '';
  const after = /^[\p{L}\p{M}\p{N}]*/u.exec(endContainer.nodeValue?.slice(endOffset) ?? '')?.[0] ?? '';
  return oneLine(
    `${WORD.test(text.charAt(0)) ? before : ''}${text}${WORD.test(text.slice(-1)) ? after : ''}`,
  ).slice(0, 200);
}

function classOf({ kind, decided }: Piece): string {
  const verdict = decided?.decision.kind;
  if (kind === 'suspect' && verdict) return verdict === 'name' ? 'marked' : 'cleared';
  return kind === 'replaced' && verdict === 'release' ? 'marked' : (kind ?? '');
}

function explained(piece: Piece): string {
  if (piece.decided) return `${inWords(piece.decided.decision)}.`;
  if (piece.kind === 'removed') return 'A hidden sheet, which is not delivered.';
  return piece.kind === 'replaced'
    ? `${typeName(piece.type)}, replaced: ${piece.why}.`
    : `Left standing: ${piece.why}.`;
}

interface Props {
  view: Comparison;
  /** The offset of the finding to start on. */
  from?: number;
  /** The id of the sampled passage that is shown. A name that is marked in it counts as a miss. */
  passage?: string;
  /** Buttons for the document or passage as a whole. */
  children?: ComponentChildren;
}

export function SideBySide({ view, from, passage, children }: Props): JSX.Element {
  const { document, path, lines } = view;
  const inText = lines.flat().filter(({ kind }) => kind);
  const findings = [...path.filter(({ kind }) => kind), ...inText];
  const keyOf = (piece: Piece): string => `${path.includes(piece) ? 'path' : 'text'} ${piece.start}`;
  const first = from === undefined ? undefined : inText.find(({ start, text }) => start + text.length > from);
  const [chosen, choose] = useState(first && keyOf(first));
  const [dialog, setDialog] = useState<{ kind: 'mark' | 'merge'; text: string; type?: string }>();
  const current = findings.find((piece) => keyOf(piece) === chosen);
  const sheet = useReveal<HTMLDivElement>('.current', 'nearest', [chosen]);

  const step = (by: 1 | -1, fits: (piece: Piece) => boolean = () => true): void => {
    const order = by > 0 ? findings : findings.toReversed();
    const next = order.slice(current ? order.indexOf(current) + 1 : 0).find(fits);
    if (next) choose(keyOf(next));
  };
  const open = current && !current.decided ? current : undefined;
  const [suspect, replaced] = [
    open?.kind === 'suspect' ? open : undefined,
    open?.kind === 'replaced' ? open : undefined,
  ];
  const mark = (): void => {
    const selected = selectedWords();
    setDialog({
      kind: 'mark',
      text: selected || oneLine(suspect?.text ?? ''),
      type: selected ? undefined : suspect?.type,
    });
  };
  const harmless = suspect && (() => decide({ kind: 'harmless', text: suspect.text }));
  const release =
    replaced && replaced.why !== LISTED ? () => decide({ kind: 'release', text: replaced.text }) : undefined;
  const isName = replaced && NAME_TYPES.includes(replaced.type ?? '');
  const merge = isName ? () => setDialog({ kind: 'merge', text: oneLine(replaced.text) }) : undefined;
  useKeys({
    j: () => step(1),
    k: () => step(-1),
    s: () => step(1, ({ kind, decided }) => kind === 'suspect' && !decided),
    ArrowDown: () => sheet.current?.scrollBy({ top: 120 }),
    ArrowUp: () => sheet.current?.scrollBy({ top: -120 }),
    ...{ m: mark, h: harmless, f: release, g: merge },
  });

  const shown = (pieces: Piece[], isDelivered: boolean): ComponentChildren =>
    pieces.map((piece) => {
      const text = narrowed(isDelivered ? (piece.surrogate ?? piece.text) : piece.text);
      if (!piece.kind) return text;
      if (isDelivered && piece.kind === 'removed') return null;
      return (
        // biome-ignore lint/a11y/useKeyWithClickEvents: j and k reach every finding
        <mark
          key={piece.start}
          class={`${classOf(piece)} ${piece === current ? 'current' : ''}`}
          title={explained(piece)}
          onClick={() => choose(keyOf(piece))}
        >
          {text}
        </mark>
      );
    });
  const closed = (): void => {
    getSelection()?.removeAllRanges();
    setDialog(undefined);
  };
  return (
    <div class="fill">
      <div class="row finding">
        <Button keys="m" onMouseDown={(event) => event.preventDefault()} onClick={mark}>
          Mark a name
        </Button>
        {harmless && (
          <Button keys="h" onClick={harmless}>
            Harmless
          </Button>
        )}
        {release && (
          <Button keys="f" onClick={release}>
            False hit
          </Button>
        )}
        {merge && (
          <Button keys="g" onClick={merge}>
            Merge
          </Button>
        )}
        {current?.decided && <Button onClick={() => undo(current.decided)}>Undo</Button>}
        <span class="grow small muted">
          {current ? (
            explained(current)
          ) : (
            <>
              <mark class="replaced">Replaced</mark> <mark class="suspect">Left standing, and suspect</mark>{' '}
              <mark class="marked">Changes at the next rebuild</mark>
            </>
          )}
        </span>
        {children}
      </div>
      <div class="sheet" ref={sheet}>
        <div class="pair heads">
          <div>
            <h3>Original</h3>
            {shown(path, false)}
          </div>
          <div>
            <h3>In the pack</h3>
            {document.deliveredPath}
          </div>
        </div>
        {lines.map((line, at) => (
          <div key={at} class="pair">
            <div class="text">{shown(line, false)}</div>
            <div class="text">{shown(line, true)}</div>
          </div>
        ))}
        <div class="pair rest">
          <div />
          <div />
        </div>
      </div>
      {dialog?.kind === 'mark' && (
        <MarkDialog text={dialog.text} type={dialog.type} passage={passage} onClose={closed} />
      )}
      {dialog?.kind === 'merge' && <MergeDialog text={dialog.text} onClose={closed} />}
    </div>
  );
}
