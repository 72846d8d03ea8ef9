export const SHELL_CSS = `
.shell { display: grid; grid-template-columns: 176px minmax(0, 1fr); height: 100vh; }
.shell > output { display: contents; }
.shell > main { display: flex; flex-direction: column; gap: 12px; padding: 16px 20px; overflow: auto; }
.sidebar { display: flex; flex-direction: column; gap: 12px; padding: 16px 10px 10px; overflow: auto;
  background: var(--paper); border-right: 1px solid var(--line); }
.brand { display: grid; padding: 0 10px; font-size: 17px; font-weight: 700; letter-spacing: -.01em; }
.brand span { font-weight: 400; letter-spacing: 0; }
.sidebar nav a { display: block; padding: 7px 10px; margin-bottom: 2px; color: var(--ink); text-decoration: none;
  border-radius: 7px; }
.sidebar nav a:hover, .reviewer:hover { background: var(--wash); }
.sidebar nav a[aria-current] { font-weight: 600; color: var(--accent); background: var(--accent-wash); }
.rebuild { display: grid; gap: 6px; padding: 0 6px; }
.reviewer { display: grid; font-size: 13px; padding: 10px 8px 6px; text-align: left; overflow-wrap: anywhere; background: none;
  border: 0; border-top: 1px solid var(--line); }
@media (max-width: 1200px) {
  .shell { grid-template: auto minmax(0, 1fr) / minmax(0, 1fr); }
  .shell > main { padding: 10px 14px; }
  .sidebar { flex-direction: row; align-items: center; gap: 6px; padding: 4px 8px; border-right: 0; border-bottom: 1px solid var(--line); }
  .sidebar nav { display: flex; flex: 1 0 auto; font-size: 13px; }
  .sidebar nav a { margin: 0; padding: 6px 7px; white-space: nowrap; }
  .brand, .reviewer span, .rebuild [aria-hidden] { display: none; }
  .rebuild { display: flex; align-items: center; padding: 0; line-height: 1.15; text-align: right; }
  .reviewer { flex: 0 0 96px; padding: 0 0 0 8px; font-size: 12px; line-height: 1.15; border: 0; }
  .toast { top: 46px; }
}
`;
