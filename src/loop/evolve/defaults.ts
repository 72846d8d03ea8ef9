export const EVOLVE_DEFAULTS = { tasks: 60, floor: 3, rollouts: 8 };
