/** How far the work on one file has come. */
export interface FileProgress {
  /** From 0 to 1. It never falls. */
  share: number;
  /** The messages, attachments and members found in it so far. */
  members: number;
}

export type OnFileProgress = (progress: FileProgress) => void;
