import { render } from 'preact';
import { SCREENS } from './screens/index.js';
import { Shell } from './shell.js';
import { refreshStatus } from './status.js';
import { BASE_CSS } from './styles/base.js';
import { COMPONENTS_CSS } from './styles/components.js';
import { REVIEW_CSS } from './styles/review.js';
import { SHELL_CSS } from './styles/shell.js';

const sheet = new CSSStyleSheet();
sheet.replaceSync(
  [BASE_CSS, COMPONENTS_CSS, SHELL_CSS, REVIEW_CSS, ...SCREENS.map(({ css }) => css ?? '')].join('\n'),
);
document.adoptedStyleSheets = [sheet];

await refreshStatus();
addEventListener('focus', refreshStatus);
render(<Shell />, document.body.appendChild(document.createElement('div')));
