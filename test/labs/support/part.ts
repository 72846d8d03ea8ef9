import type { PythonEnvironment } from './python.js';

export interface Part {
  name: string;
  /** Pinned. Each part has an environment of its own, since the harnesses' pins conflict. */
  packages: string[];
  /** Also run under --quick. */
  quick: boolean;
  /** Throws on a failure. Gives one line on what it showed. `scratch` is an empty folder. */
  run(context: { pack: string; scratch: string; python: PythonEnvironment }): Promise<string>;
}
