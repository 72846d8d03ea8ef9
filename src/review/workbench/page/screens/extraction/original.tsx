import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../../../model/errors.js';
import type { Spot } from '../../../../decisions/questions.js';
import type { Excerpt } from '../../../routes/extraction/index.js';
import { get, urlOf, useGet } from '../../api.js';
import { useReveal } from '../../review/parts.js';
import { Button, Loaded } from '../../ui.js';

interface Props {
  document: string;
  spots: Spot[];
  current?: Spot;
}

const classOf = (spot: Spot, current?: Spot): string => (spot === current ? 'current' : 'other');

function AsText({
  excerpt: { start, text },
  spots,
  current,
}: Omit<Props, 'document'> & { excerpt: Excerpt }): JSX.Element {
  const pieces: ComponentChildren[] = [];
  let done = 0;
  const inOrder = spots.toSorted(
    (a, b) => (a.at?.start ?? 0) - (b.at?.start ?? 0) || Number(b === current) - Number(a === current),
  );
  for (const spot of inOrder) {
    const [from, to] = [(spot.at?.start ?? -1) - start, (spot.at?.end ?? -1) - start];
    if (from < done || from >= text.length) continue;
    pieces.push(text.slice(done, from), <mark class={classOf(spot, current)}>{text.slice(from, to)}</mark>);
    done = to;
  }
  const box = useReveal<HTMLDivElement>('.current', 'center', [current?.at?.start, start]);
  return (
    <div class="canvas" ref={box}>
      <pre>
        {pieces}
        {text.slice(done)}
      </pre>
    </div>
  );
}

function AsPicture(
  props: Props & { page: number; size: Excerpt['pages'][number]; onMissing: (why: string) => void },
): JSX.Element {
  const { document, spots, current, page, size, onMissing } = props;
  const address = `extraction/documents/${document}/pages/${page}`;
  const [isLarge, setLarge] = useState(false);
  const box = useReveal<HTMLDivElement>('.current', 'center', [current?.box?.x, current?.box?.y, isLarge]);
  const share = (length: number, whole: number): string => `${(100 * length) / whole}%`;
  return (
    <div class="canvas" ref={box}>
      <button
        type="button"
        tabIndex={-1}
        class={`scan ${isLarge ? 'large' : ''}`}
        style={{ aspectRatio: `${size.width} / ${size.height}` }}
        onClick={() => setLarge(!isLarge)}
      >
        <img
          src={urlOf(address)}
          alt={`Page ${page} of the original`}
          onError={() => get(address).catch((error) => onMissing(messageOf(error)))}
        />
        {spots.map(
          (spot, at) =>
            spot.box &&
            spot.page === page && (
              <span
                key={at}
                class={`spot ${classOf(spot, current)}`}
                style={{
                  left: share(spot.box.x, size.width),
                  top: share(spot.box.y, size.height),
                  width: share(spot.box.width, size.width),
                  height: share(spot.box.height, size.height),
                }}
              />
            ),
        )}
      </button>
    </div>
  );
}

/** Values where they stood: on the original's own page if it has pages, and otherwise in its text. */
export function Original({ document, spots, current }: Props): JSX.Element {
  const anchor = current?.at ? current : spots.find(({ at }) => at);
  const excerpt = useGet<Excerpt>(`extraction/documents/${document}`, { at: anchor?.at?.start ?? 0 });
  const [missing, setMissing] = useState<string>();
  const [wantsText, setWantsText] = useState(false);
  const [turned, setTurned] = useState<{ from?: Spot['at']; page: number }>();
  const page = turned && turned.from?.start === anchor?.at?.start ? turned.page : (anchor?.page ?? 1);
  return (
    <div class="original">
      <Loaded of={excerpt}>
        {(data) => {
          const size = missing || wantsText ? undefined : data.pages[page - 1];
          return (
            <>
              <div class="row small">
                <span class="grow clip muted" title={data.path}>
                  {missing ? `${missing} This is its text as read.` : data.path}
                </span>
                {size && data.pages.length > 1 && (
                  <Button
                    kind="quiet"
                    onClick={() => setTurned({ from: anchor?.at, page: (page % data.pages.length) + 1 })}
                  >
                    {`Page ${page} of ${data.pages.length} →`}
                  </Button>
                )}
                {data.pages.length > 0 && !missing && (
                  <Button kind="quiet" onClick={() => setWantsText(!wantsText)}>
                    {wantsText ? 'Page' : 'Text as read'}
                  </Button>
                )}
              </div>
              {size?.width ? (
                <AsPicture key={page} {...{ document, spots, current, page, size }} onMissing={setMissing} />
              ) : (
                <AsText excerpt={data} spots={spots} current={current} />
              )}
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
