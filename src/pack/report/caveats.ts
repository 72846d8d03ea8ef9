/** True of every pack. */
export const LIMITS = [
  'Pseudonymised is not anonymous. Dates, amounts and the story that the documents tell can be linked to outside records, and an insolvency is public.',
  'The rescan looks for names that were learnt from the estate. It cannot find one that was never recognised.',
  'Sensitive material is screened by its words and senders, so some may be missed.',
  'Text from scans keeps its OCR errors. No original page or image is delivered.',
  'An observed answer is what people did, which need not be best practice.',
  'The rights are as the grantor stated them. Nothing here is legal advice.',
];

export const NOT_MEASURED = 'Difficulty, measured with a named model.';

/** Checks that a reader might expect, and that no build does. */
export const NOT_RUN = [
  'A person reading a random sample of the delivered documents.',
  "A reviewer's sign-off.",
  NOT_MEASURED,
  "A scan of the final bytes by a tool other than Deskwork's own rescan.",
];
