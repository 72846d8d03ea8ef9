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

// The second click of a double click would act again, on the next row or on whatever has taken the button's place.
addEventListener(
  'click',
  (event) => {
    if (event.detail < 2 || (event.target instanceof Element && event.target.closest('[data-repeats]')))
      return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

await refreshStatus();
addEventListener('focus', refreshStatus);
render(<Shell />, document.body.appendChild(document.createElement('div')));
