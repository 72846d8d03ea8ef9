/** Where a folder can come from. It has a file of its own so that the CLI's help loads no schema. */
export const SOURCES = [
  'insolvency-estate',
  'operating-organisation',
  'reenacted-workflow',
  'contributed-personal',
] as const;
