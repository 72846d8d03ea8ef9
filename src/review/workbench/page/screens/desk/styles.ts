export const DESK_CSS = `
.desk { display: grid; grid-template: auto auto minmax(0, 1fr) / 380px minmax(0, 1fr); gap: 8px 12px;
  flex: 1; min-height: 520px; height: 0; }
.split.desk-tasks { grid-template-columns: 230px minmax(0, 1fr); }
.desk > header, .desk-brief { grid-column: 1 / -1; }
.desk-brief { align-items: start; padding: 6px 12px; font-size: 13px; background: var(--accent-wash); border-radius: 8px; }
.desk-brief p { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; overflow: hidden; overflow-wrap: anywhere; }
.desk-brief p.open { display: block; max-height: 30vh; overflow: auto; white-space: pre-wrap; }
.desk-brief button { white-space: nowrap; }
.desk-side { display: flex; flex-direction: column; gap: 6px; min-height: 0; min-width: 0; }
.desk-queue { flex: none; max-height: 136px; }
.desk-queue.list > button, .desk-found.list > button { padding: 4px 10px; overflow-wrap: anywhere; }
.desk-queue .badge { line-height: 17px; }
.card.desk-card { flex: 0 1 auto; gap: 8px; min-height: 0; padding: 10px 12px; overflow: auto; }
.desk-card > * { flex: none; }
.desk-reader { display: grid; gap: 8px; min-height: 0; grid-auto-rows: minmax(0, 1fr); grid-auto-columns: minmax(0, 1fr); }
.desk-reader.beside { grid-auto-flow: column; }
.desk-pane { display: flex; flex-direction: column; overflow: hidden; background: var(--paper);
  border: 1px solid var(--line); border-radius: 10px; }
.desk-bar { flex: none; gap: 4px; min-height: 27px; padding: 3px 10px; border-bottom: 1px solid var(--line); }
.desk-bar :is(input, select, .button) { padding: 1px 8px; }
.desk-bar .pager { gap: 0; white-space: nowrap; margin-left: 6px; }
.beside .desk-bar { flex-wrap: wrap; }
.beside .desk-bar > .clip { flex-basis: 60%; }
.beside .desk-search { flex-basis: 100%; }
.beside .desk-search input { width: 100%; }
.desk-search { text-align: right; }
.desk-search input { width: 280px; }
.desk-found.list { border: 0; border-radius: 0; font-size: 13px; }
.desk-body { position: relative; }
.desk-pad { padding: 8px 12px; }
.desk-paper { display: block; white-space: pre-wrap; overflow-wrap: anywhere; font: 12px/1.45 var(--mono); }
.desk-ruled { display: flex; }
.desk-ruled span { flex: none; white-space: pre; }
.desk-ruled .prose { flex: 0 1 auto; white-space: pre-wrap; }
.desk-ruled .gap { flex: 0 1 auto; min-width: 2ch; white-space: pre; overflow: hidden; }
.desk-ruled .gap.edge { min-width: 0; }
.desk-paper + .desk-paper { border-top: 1px dashed var(--line); }
.desk-entry { width: 100%; padding: 3px 12px; text-align: left; background: none; border: 0; }
.desk-words { overflow-wrap: break-word; }
.desk-table { font-size: 12.5px; }
.desk-table :is(th, td) { padding: 2px 8px; }
.desk-differences { table-layout: fixed; overflow-wrap: anywhere; }
.desk-sheet :is(th, td) { white-space: nowrap; border-right: 1px solid var(--line); }
.desk-sheet thead th { position: sticky; z-index: 1; top: 0; background: var(--wash); }
.desk-sheet tbody th { position: sticky; left: 0; width: 1px; text-align: right; background: var(--wash); }
.desk-sheet .line { cursor: pointer; }
:is(.desk-sheet .line, .desk-entry):hover { background: var(--wash); }
.desk-body [aria-current="true"], .desk-body [aria-current="true"]:hover { background: var(--warn-wash); }
.desk-letter, .desk-formula { font: 11px var(--mono); color: var(--muted); }
.desk-link { padding: 0; text-align: left; color: var(--accent); text-decoration: none; background: none; border: 0; }
.desk-link:hover { text-decoration: underline; }
.desk-link:disabled { color: var(--muted); text-decoration: none; cursor: default; }
.desk-chips { gap: 4px; padding-top: 8px; border-top: 1px solid var(--line); }
.desk-chip { padding: 1px 10px; font-size: 13px; color: var(--muted); white-space: nowrap; background: none;
  border: 1px solid var(--line); border-radius: 12px; }
.desk-chip[aria-pressed="true"] { font-weight: 600; color: var(--accent); background: var(--accent-wash); border-color: transparent; }
.desk-facts { display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); gap: 1px 10px; margin: 0; font-size: 13px; }
.desk-facts:empty { display: none; }
.desk-facts dt { color: var(--muted); }
.desk-facts dd { margin: 0; }
.desk-facts > .wide { grid-column: 1 / -1; }
.desk-answer, .desk-form { display: flex; flex-direction: column; gap: 6px; min-width: 0; }
.desk-write { padding: 5px 10px; font-size: 13px; background: var(--wash); border-radius: 8px; }
.desk-form :is(input, select) { padding: 3px 8px; }
.desk-form input[type="checkbox"] { justify-self: start; }
.desk-form small { font-size: 11.5px; font-weight: 400; line-height: 1.3; }
.desk-form .row { min-width: 0; gap: 4px; }
.desk-form .row .button { padding: 3px 8px; font-size: 12px; }
.desk-pane .desk-form { display: grid; grid-template-columns: repeat(auto-fill, minmax(220px, 1fr)); gap: 6px 12px; align-items: start; }
.desk-pane .desk-form > :not(.field), .desk-pane .field:has(.desk-lines) { grid-column: 1 / -1; min-width: 0; }
.desk-pane .desk-form td { white-space: nowrap; }
.desk-submit { position: sticky; bottom: -10px; padding: 4px 0; background: var(--paper); }
.desk-lines { display: grid; gap: 3px 4px; }
.desk-lines > .desk-link { grid-column: 1 / -1; justify-self: start; }
.desk-chosen { padding: 3px 8px; background: var(--accent-wash); border-radius: 6px; }
`;
