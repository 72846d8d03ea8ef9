import { books } from './books/index.js';
import { calendar } from './calendar/index.js';
import { chat } from './chat/index.js';
import { combine } from './domain.js';
import { mail } from './mail/index.js';
import { minutes } from './minutes/index.js';
import { tickets } from './tickets/index.js';
import { workbooks } from './workbooks/index.js';

/** Add a domain at the end. The last one's extractors are asked first, since those of books take any table. */
export const DOMAINS = combine([books, workbooks, minutes, mail, chat, tickets, calendar]);
