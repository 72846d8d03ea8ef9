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
`;
