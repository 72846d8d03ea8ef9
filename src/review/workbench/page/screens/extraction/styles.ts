export const EXTRACTION_CSS = `
.split.questions { grid-template-columns: 250px minmax(0, 1fr); }
.card.question { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr) 260px; gap: 16px; padding: 10px 14px 14px; }
.original { display: flex; flex-direction: column; gap: 2px; min-width: 0; min-height: 0; }
.original > .row { min-height: 28px; }
.ends > .original { flex: 2 1 0; }
.ends > .original + .original { flex-grow: 3; }
.canvas { flex: 1 1 0; overflow: auto; background: var(--wash); border: 1px solid var(--line); border-radius: 6px; }
.canvas pre { padding: 8px 10px; font-size: 11.5px; }
.canvas mark.other { background: #d9e9f8; }
.canvas mark.current { outline: 0; }
.scan { position: relative; display: block; width: 100%; padding: 0; background: #fff; border: 0; cursor: zoom-in; }
.scan::before { content: 'Drawing the page…'; position: absolute; inset: 12px 0 auto; color: var(--muted); }
.scan.large { width: 200%; cursor: zoom-out; }
.scan img { position: absolute; inset: 0; width: 100%; height: 100%; }
.spot { position: absolute; outline: 1px solid #23609e99; outline-offset: 2px; border-radius: 1px; }
.spot.current { outline: 2px solid #d9862c; background: #ffd24d40; }
.answer { padding-top: 4px; }
.answer h2::first-letter, .values b::first-letter { text-transform: uppercase; }
.values { flex: 1 1 0; display: flex; flex-direction: column; gap: 5px; margin: -3px; padding: 3px; }
.values input { width: 100%; padding: 3px 8px; }
.values input.doubted { background: var(--warn-wash); border-color: #d9b25f; }
.values .doubt { color: var(--warn); }
.values .witnessed { color: var(--good); }
.answer .words { display: block; overflow-wrap: anywhere; }
.answer .rival { margin-top: 4px; color: var(--warn); }
.candidates { flex: 1 1 0; }
.candidates label { padding: 7px 8px; border-bottom: 1px solid var(--line); cursor: pointer; }
.candidates label[aria-current] { background: var(--accent-wash); }
`;
