/** A person really did the work. What a model did is ours, like a planted fault, and is kept apart. */
export const REENACTED = {
  person: { id: 'reenacted', title: 'Re-enacted work', origin: 'observed' },
  model: { id: 'reenacted-by-model', title: 'Re-enacted by a model (model-labelled)', origin: 'injected' },
} as const;
