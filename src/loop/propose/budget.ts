/** What one model may spend on one half, over all its runs, unless the operator says otherwise. */
export const BUDGET = { submissions: 100, tokens: 2_000_000 } as const;
