// The workbench knows these findings by their reason. The page imports this file, so it must import nothing.

export const MARKED = 'a reviewer marked it';
export const LISTED = 'the consent or the recipe lists it, so it cannot be released';
