import type { Screen } from '../screen.js';
import { deskScreen } from './desk/index.js';
import { reenactScreen } from './reenact/index.js';
import { rolloutsScreen } from './rollouts/index.js';
import { signoffScreen } from './signoff/index.js';

export const SCREENS: Screen[] = [deskScreen, signoffScreen, reenactScreen, rolloutsScreen];
