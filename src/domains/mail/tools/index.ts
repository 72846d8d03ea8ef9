import { forward, send } from './mail.js';

export const TOOLS = [forward, send];
