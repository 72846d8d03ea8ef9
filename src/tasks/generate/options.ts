export const STEP_KINDS = ['lookup', 'match', 'top', 'total', 'leader', 'combine'] as const;
export type StepKind = (typeof STEP_KINDS)[number];

export const FEWEST_STEPS = 3;
export const MOST_STEPS = 12;

/** 0 gives the goal alone, 1 also says where to start, and 2 lists the tools in an order that works. */
export type HintLevel = 0 | 1 | 2;

export interface GeneratorOptions {
  /** The same seed gives the same tasks from the same half. */
  seed?: string;
  /** The most tasks to make. */
  tasks?: number;
  /** By name, a level of each setting that is to be fixed. The maker varies the others. */
  settings?: Readonly<Record<string, string | number>>;
  /** The most calls to try on the way. By default it grows with `tasks`. */
  budget?: number;
  /** The fewest and the most steps, within 3 to 12. */
  steps?: readonly [fewest: number, most: number];
  /** The chance, from 0 to 1, that a step joins two branches. */
  branching?: number;
  hints?: HintLevel;
  /** Factors on the chance of a step, by application name, tool name and kind. The default is 1, and 0 bars it. */
  weights?: {
    tables?: Readonly<Record<string, number>>;
    tools?: Readonly<Record<string, number>>;
    kinds?: Readonly<Partial<Record<StepKind, number>>>;
    /** For audits, by kind of slip. */
    slips?: Readonly<Record<string, number>>;
  };
}
