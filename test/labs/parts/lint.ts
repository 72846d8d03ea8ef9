import { ROOT } from '../support/commands.js';
import type { Part } from '../support/part.js';

const OPTIONS = ['--no-cache', '--config', 'adapters/ruff.toml', 'adapters', 'test', 'bench', 'scripts'];

export const lint: Part = {
  name: 'lint',
  packages: ['ruff==0.17.8'],
  quick: true,
  async run({ python }) {
    await python.run('ruff', ['check', '--exclude', 'pyproject.toml', ...OPTIONS], { cwd: ROOT });
    return (
      await python.run('ruff', ['format', '--check', '--exclude', '*.md', ...OPTIONS], { cwd: ROOT })
    ).trim();
  },
};
