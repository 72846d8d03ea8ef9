// The entry of a server's threads.
import { DOMAINS } from '../domains/index.js';
import { answerReplays } from '../runtime/servers/replays.js';

answerReplays(DOMAINS.tools);
