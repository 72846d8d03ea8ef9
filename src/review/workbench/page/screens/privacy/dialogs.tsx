import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../../../model/errors.js';
import { counted } from '../../../../../pack/report/figures.js';
import type { Listing } from '../../../routes/indexed.js';
import type { WordView } from '../../../routes/privacy/index.js';
import type { TermRow } from '../../../routes/privacy/terms.js';
import { useGet } from '../../api.js';
import { submit, TYPE_NAMES, typeName } from '../../review/deciding.js';
import { Button, Dialog, Field, Notice } from '../../ui.js';

const TYPING_MS = 250;

type OnClose = () => void;

function useSettled(typed: string): string {
  const [settled, setSettled] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return settled.trim();
}

function useSubmit(onClose: OnClose): [error: string | undefined, send: (decision: object) => void] {
  const [error, setError] = useState<string>();
  const send = (decision: object): void =>
    void submit('decisions', decision).then(
      (decided) => decided && onClose(),
      (failure) => setError(messageOf(failure)),
    );
  return [error, send];
}

/** Bill is a name and a bill is not, so a common word is replaced only in the case in which it was marked. */
export function goesInAnyCase(text: string, isCommonWord: boolean): boolean {
  return !isCommonWord || text === text.toLowerCase();
}

export function CaseChoice(props: {
  anyCase: boolean;
  isCommonWord: boolean;
  onChange: (anyCase: boolean) => void;
}): JSX.Element {
  const { anyCase, isCommonWord, onChange } = props;
  return (
    <label class="check small">
      <input type="checkbox" checked={anyCase} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span class="unbroken">Also in lower case</span>
      {isCommonWord && anyCase && (
        <span class="caution">It is an ordinary word too, and every use of it will be replaced.</span>
      )}
    </label>
  );
}

export function MarkDialog(props: {
  text: string;
  type?: string;
  passage?: string;
  onClose: OnClose;
}): JSX.Element {
  const { onClose } = props;
  const [text, setText] = useState(props.text);
  const [type, setType] = useState(props.type && props.type in TYPE_NAMES ? props.type : 'PERSON');
  const [chosenCase, setCase] = useState<boolean>();
  const [error, send] = useSubmit(onClose);
  const settled = useSettled(text);
  const word = useGet<WordView>(settled ? 'privacy/word' : undefined, { text: settled }).data;
  const isCommonWord = (settled === text.trim() && word?.isCommonWord) ?? false;
  const anyCase = chosenCase ?? goesInAnyCase(text, isCommonWord);
  const save = (event: Event): void => {
    event.preventDefault();
    send({ kind: 'name', text, type, anyCase, passage: props.passage });
  };
  const reach =
    word &&
    `It stands in ${word.documents >= 1000 ? 'at least ' : ''}${counted(word.documents, 'delivered document')}.`;
  return (
    <Dialog title="Mark a missed name" onClose={onClose}>
      <form class="stack" onSubmit={save}>
        <Field label="As the original writes it" hint={reach ?? 'It is replaced in every document and path.'}>
          <input
            required
            autocomplete="off"
            maxLength={200}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </Field>
        <Field label="What it is">
          <select value={type} onChange={(event) => setType(event.currentTarget.value)}>
            {Object.entries(TYPE_NAMES).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        </Field>
        <CaseChoice anyCase={anyCase} isCommonWord={isCommonWord} onChange={setCase} />
        {error && <Notice tone="bad">{error}</Notice>}
        <div class="row">
          <Button kind="primary" type="submit" keys="Enter">
            Mark it
          </Button>
          <Button onClick={onClose}>Cancel</Button>
        </div>
      </form>
    </Dialog>
  );
}

const MOST_OFFERED = 7;

export function MergeDialog({ text, onClose }: { text: string; onClose: OnClose }): JSX.Element {
  const [typed, setTyped] = useState(
    text
      .split(' ')
      .toSorted((a, b) => b.length - a.length)[0]
      ?.slice(0, 4) ?? '',
  );
  const [at, setAt] = useState(0);
  const [error, send] = useSubmit(onClose);
  const isTyped = (term: TermRow): boolean => term.text.toLowerCase() === typed.trim().toLowerCase();
  const found = useGet<Listing<TermRow>>('privacy/terms', {
    queue: 'replaced',
    show: 'all',
    search: typed,
  });
  // The rows of an earlier search are not offered, or Enter would choose one of them.
  const offered = ((found.fresh && found.data?.rows) || [])
    .filter((term) => term.text.toLowerCase() !== text.toLowerCase())
    .sort((a, b) => Number(isTyped(b)) - Number(isTyped(a)) || b.places - a.places)
    .slice(0, MOST_OFFERED);
  const merge = (into?: TermRow): unknown =>
    into && send({ kind: 'merge', text, into: into.text, type: into.type });
  const pressed = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') merge(offered[at]);
    else if (event.key === 'ArrowDown') setAt(Math.min(at + 1, offered.length - 1));
    else if (event.key === 'ArrowUp') setAt(Math.max(at - 1, 0));
    else return;
    event.preventDefault();
  };
  return (
    <Dialog title={`“${text}” is the same as…`} onClose={onClose}>
      <Field
        label="Find the other name"
        hint="Both get its surrogate, and their records are one party's. ↑ ↓ and Enter choose."
      >
        <input
          autocomplete="off"
          maxLength={200}
          value={typed}
          onFocus={(event) => event.currentTarget.select()}
          onKeyDown={pressed}
          onInput={(event) => {
            setTyped(event.currentTarget.value);
            setAt(0);
          }}
        />
      </Field>
      <div class="list offered">
        {offered.map((term, position) => (
          <button
            key={term.key}
            type="button"
            aria-current={position === at || undefined}
            onClick={() => merge(term)}
          >
            <b>{term.text}</b>{' '}
            <span class="small muted">{`${typeName(term.type)}, ${counted(term.places, 'place')}`}</span>
          </button>
        ))}
      </div>
      {error && <Notice tone="bad">{error}</Notice>}
      <p>
        <Button onClick={onClose}>Cancel</Button>
      </p>
    </Dialog>
  );
}
