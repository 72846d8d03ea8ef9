import type { Content } from './content.js';
import type { Extraction } from './extraction.js';

/** A document after the wall: rebuilt from replaced text, with its structure and records moved to match. */
export interface DeliveredDocument {
  id: string;
  path: string;
  /** The id of the message or archive that held it. */
  parent?: string;
  format: string;
  content: Content;
  extraction: Omit<Extraction, 'warnings'>;
}
