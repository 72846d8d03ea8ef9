export const BASE_CSS = `
:root {
  --ink: #1e2732; --muted: #5c6875; --line: #dee3e8; --paper: #fff; --wash: #f5f6f8;
  --accent: #23609e; --accent-wash: #e7f0f9; --good: #1d7048; --good-wash: #e3f3ea;
  --warn: #865a08; --warn-wash: #fcf1d6; --bad: #b02f2a; --bad-wash: #fbe8e6;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  color-scheme: light;
}
* { box-sizing: border-box; }
body { margin: 0; color: var(--ink); background: var(--wash);
  font: 14px/1.45 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif; }
h1, h2, h3, p { margin: 0; }
h1 { font-size: 20px; font-weight: 650; letter-spacing: -.01em; }
h2 { font-size: 15px; font-weight: 650; }
h3 { font-size: 13px; font-weight: 650; }
a { color: var(--accent); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
button, input, select, textarea { font: inherit; color: inherit; }
button { cursor: pointer; }
input, select, textarea { padding: 5px 8px; min-width: 0; max-width: 100%; background: var(--paper);
  border: 1px solid #c3cbd4; border-radius: 6px; accent-color: var(--accent); }
input[type="checkbox"] { flex: none; }
textarea { resize: vertical; }
progress { width: 100%; accent-color: var(--accent); }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 6px 10px; text-align: left; vertical-align: top; border-bottom: 1px solid var(--line); }
th { font-size: 12px; font-weight: 600; color: var(--muted); }
tbody tr:last-child > * { border-bottom: 0; }
code, pre, .mono { font: 12.5px/1.5 var(--mono); }
pre, .text { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; font: 12.5px/1.55 var(--mono); tab-size: 4; }
kbd { padding: 0 5px; font: 11px/17px var(--mono); display: inline-block; color: var(--muted);
  background: var(--wash); border: 1px solid var(--line); border-radius: 4px; }
summary { cursor: pointer; }
.row { display: flex; align-items: center; gap: 8px; }
.wrap { flex-wrap: wrap; }
.stack { display: flex; flex-direction: column; gap: 12px; min-width: 0; }
.grow { flex: 1; min-width: 0; }
.muted { color: var(--muted); }
.small { font-size: 12px; }
.num { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.scroll { overflow: auto; min-height: 0; }
.clip { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.split { display: grid; grid-template-columns: 300px minmax(0, 1fr); gap: 12px; align-items: start; }
`;
