import type { Screen } from '../screen.js';
import { booksScreen } from './books/index.js';
import { decisionsScreen } from './decisions/index.js';
import { deskScreen } from './desk/index.js';
import { extractionScreen } from './extraction/index.js';
import { overviewScreen } from './overview/index.js';
import { privacyScreen } from './privacy/index.js';
import { reenactScreen } from './reenact/index.js';
import { rolloutsScreen } from './rollouts/index.js';
import { signoffScreen } from './signoff/index.js';

export const SCREENS: Screen[] = [
  overviewScreen,
  booksScreen,
  privacyScreen,
  extractionScreen,
  decisionsScreen,
  deskScreen,
  signoffScreen,
  reenactScreen,
  rolloutsScreen,
];
