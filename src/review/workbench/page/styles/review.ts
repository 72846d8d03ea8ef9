export const REVIEW_CSS = `
.fill { flex: 1 1 0; min-height: 380px; display: flex; flex-direction: column; gap: 8px; }
.fill.split { display: grid; grid-template-rows: minmax(0, 1fr); align-items: stretch; gap: 12px; }
.pane { display: flex; flex-direction: column; gap: 8px; min-height: 0; min-width: 0; }
.queue { flex: 1 1 0; }
.queue .nothing { padding: 16px; text-align: center; }
.queue b { font-weight: 600; }
.key-hints { display: flex; flex-wrap: wrap; gap: 2px 14px; }
.key-hints kbd + kbd { margin-left: 2px; }
.key-hints kbd { background: var(--paper); }
.check { display: flex; align-items: center; gap: 6px; }
mark { color: inherit; border-radius: 3px; background: #ffe08a; }
`;
