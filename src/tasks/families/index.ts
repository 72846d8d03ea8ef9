import type { Family } from '../family.js';
import { applyCash } from './apply-cash.js';
import { bookEntry } from './book-entry.js';
import { fileDocuments } from './file-documents.js';
import { keepRegister } from './keep-register.js';

export const FAMILIES: readonly Family[] = [applyCash, bookEntry, keepRegister, fileDocuments];

export const FAMILY_IDS: readonly string[] = FAMILIES.map(({ id }) => id);
