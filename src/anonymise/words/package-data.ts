import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** Word lists are large, so each is loaded on first use, which `import` cannot do synchronously. */
export const requirePackage = createRequire(import.meta.url);

export function packageFile(name: string): Buffer {
  return readFileSync(requirePackage.resolve(name));
}

export function lazy<T>(load: () => T): () => T {
  let loaded: { value: T } | undefined;
  return () => {
    loaded ??= { value: load() };
    return loaded.value;
  };
}
