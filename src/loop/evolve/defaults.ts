export const EVOLVE_DEFAULTS = { tasks: 60, band: '20-70' };
