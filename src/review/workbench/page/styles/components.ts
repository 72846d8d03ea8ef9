export const COMPONENTS_CSS = `
.page { display: flex; flex-direction: column; gap: 12px; flex: 1 0 auto; min-width: 0; }
.card { display: flex; flex-direction: column; gap: 10px; min-width: 0; padding: 14px 16px;
  background: var(--paper); border: 1px solid var(--line); border-radius: 10px; }
.button { display: inline-flex; align-items: center; justify-content: center; gap: 7px; padding: 5px 11px;
  font-weight: 500; white-space: nowrap; text-decoration: none; color: var(--ink); background: var(--paper);
  border: 1px solid #c3cbd4; border-radius: 7px; }
.button:hover { background: var(--wash); }
.button.primary { color: #fff; background: var(--accent); border-color: var(--accent); }
.button.primary:hover { background: #1b4f83; }
.button.primary kbd { color: #fff; background: #ffffff26; border-color: transparent; }
.button.danger { color: var(--bad); border-color: #e2b4b1; }
.button.danger:hover { background: var(--bad-wash); }
.button.quiet { color: var(--accent); background: none; border-color: transparent; }
.button.quiet:hover { background: var(--accent-wash); }
.button:disabled { opacity: .45; pointer-events: none; }
.badge { display: inline-block; padding: 0 8px; font-size: 12px; line-height: 20px; font-weight: 550;
  white-space: nowrap; color: var(--muted); background: #eceff2; border-radius: 10px; }
.notice { padding: 9px 13px; border-radius: 8px; overflow-wrap: anywhere; }
:is(.badge, .notice).info { color: #1b4f83; background: var(--accent-wash); }
:is(.badge, .notice).good { color: var(--good); background: var(--good-wash); }
:is(.badge, .notice).warn { color: var(--warn); background: var(--warn-wash); }
:is(.badge, .notice).bad { color: var(--bad); background: var(--bad-wash); }
.empty { display: grid; align-content: start; gap: 8px; justify-items: center; max-width: 560px; margin: 0 auto; padding: 48px 24px;
  text-align: center; }
.field { display: grid; gap: 3px; min-width: 0; }
.field > span:first-child { font-size: 13px; font-weight: 600; }
.loading { padding: 16px; animation: appear 0s .25s backwards; }
@keyframes appear { from { opacity: 0; } }
.tabs { display: flex; gap: 20px; border-bottom: 1px solid var(--line); }
.tabs a { padding: 6px 0; margin-bottom: -1px; font-weight: 550; color: var(--muted); text-decoration: none;
  white-space: nowrap; border-bottom: 2px solid transparent; }
.tabs a[aria-current] { color: var(--ink); border-color: var(--accent); }
.list { background: var(--paper); border: 1px solid var(--line); border-radius: 10px; overflow: auto; }
.list > :is(a, button) { display: block; width: 100%; padding: 7px 12px; text-align: left; color: inherit;
  text-decoration: none; background: none; border: 0; border-bottom: 1px solid var(--line); outline-offset: -2px; }
.list > :is(a, button):last-child { border-bottom: 0; }
.list > :is(a, button):hover { background: var(--wash); }
.list > :is(a, button)[aria-current]:not([aria-current="false"]) { background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent); }
dialog { width: 460px; padding: 20px; color: inherit; border: 0; border-radius: 12px; overflow-wrap: anywhere;
  box-shadow: 0 18px 50px #1e273240; }
dialog::backdrop { background: #1e273259; }
.toast { position: fixed; z-index: 9; top: 10px; left: 50%; translate: -30%; max-width: 600px; padding: 8px 16px;
  color: #fff; background: var(--ink); border-radius: 8px; overflow-wrap: anywhere; pointer-events: none; }
.toast.bad { background: var(--bad); }
`;
