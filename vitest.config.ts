import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Generous limits: OCR and whole builds run here, and no test asserts on time.
  test: { include: ['test/**/*.test.ts'], testTimeout: 180_000, hookTimeout: 600_000, maxWorkers: '100%' },
});
