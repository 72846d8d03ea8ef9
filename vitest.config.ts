import { defineConfig } from 'vitest/config';

/** These need Chromium, Redis or a package registry, so `npm test` leaves them to `npm run test:system`. */
const SYSTEM_TESTS = 'test/system/**/*.test.ts';

export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === 'system' ? SYSTEM_TESTS : 'test/**/*.test.ts'],
    exclude: mode === 'system' ? [] : [SYSTEM_TESTS],
    // Generous limits: OCR and whole builds run here, and no test asserts on time.
    testTimeout: 180_000,
    hookTimeout: 600_000,
    maxWorkers: '100%',
  },
}));
