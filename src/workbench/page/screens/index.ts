import type { Screen } from '../screen.js';

export const SCREENS: Screen[] = [];
