import type { JSX } from 'preact';

const GAP = /( {2,})/;
/** A phrase longer than this may wrap. Shorter ones, such as figures, stay on their line. */
const LONGEST_PHRASE = 90;

/** A printed page keeps its columns, and its gaps narrow until it fits. Other text simply wraps. */
export function Paper({ text }: { text: string }): JSX.Element {
  if (!/\S {3,}\S/.test(text)) return <div class="desk-paper desk-pad">{text}</div>;
  const lines = text.split('\n');
  const width = lines.reduce((widest, line) => Math.max(widest, line.length), 0);
  return (
    <div class="desk-paper desk-pad">
      {lines.map((line, row) => (
        <div key={row} class="desk-ruled">
          {line
            .padEnd(width + 2)
            .split(GAP)
            .map((part, at, parts) => (
              <span
                key={at}
                class={
                  at % 2 === 0
                    ? part.length > LONGEST_PHRASE
                      ? 'prose'
                      : ''
                    : parts[at - 1] && parts[at + 1]
                      ? 'gap'
                      : 'gap edge'
                }
              >
                {part}
              </span>
            ))}
        </div>
      ))}
    </div>
  );
}
