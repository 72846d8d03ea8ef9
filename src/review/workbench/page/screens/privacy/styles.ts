export const PRIVACY_CSS = `
.term { font-size: 20px; overflow-wrap: anywhere; }
.term span, h3 .muted { font-weight: 400; }
.unbroken { white-space: nowrap; }
.caution { color: var(--warn); }
.places { flex: 1 1 0; }
.places .context { overflow-wrap: anywhere; }
.offered { height: 250px; }
.document-row { display: grid; grid-template-columns: minmax(0, 5fr) minmax(0, 4fr) 64px; gap: 12px; align-items: center; }
.document-row .badge { justify-self: end; }
.document-row .whole { grid-column: span 2; overflow-wrap: anywhere; }
.finding { min-height: 36px; }
.finding > span { line-height: 1.3; }
.finding mark { padding: 1px 4px; color: var(--ink); }
.sheet { flex: 1 1 0; display: flex; flex-direction: column; overflow: auto; scroll-padding: 120px 0;
  background: var(--paper); border: 1px solid var(--line); border-radius: 10px; }
.pair { flex: none; display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); }
.pair > div { min-height: 19px; padding: 0 12px; font-size: 12px; overflow-wrap: anywhere; }
.pair > div + div { border-left: 1px solid var(--line); }
.pair:not(.heads, .rest):hover { background: var(--wash); }
.pair.heads { position: sticky; top: 0; background: #fafbfc; border-bottom: 1px solid var(--line); }
.pair.heads > div { padding: 7px 12px; }
.pair.heads + .pair > div { padding-top: 8px; }
.pair.rest { flex: 1; }
.sheet mark { cursor: pointer; }
mark.replaced { background: #d9e9f8; }
mark.marked { background: #c8ebd5; }
mark.cleared { background: none; text-decoration: underline dotted var(--muted); }
mark.removed { color: var(--muted); background: none; text-decoration: line-through; }
mark.current { outline: 2px solid var(--ink); }
.sample-state > :last-child { width: 280px; }
`;
