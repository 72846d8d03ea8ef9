import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../../model/errors.js';
import { filesIn } from '../../pack/manifest.js';
import { plainYaml } from '../../rights/typed-yaml.js';
import { JOBS_FOLDER } from '../../tasks/job-files/file.js';
import { decodeText } from '../../text/encodings.js';

export interface JobText {
  file: string;
  text: string;
}

/** The job files at a recipe's paths, and then those that `propose` has left in the output folder. */
export function readJobFiles(paths: readonly string[], out: string): JobText[] {
  const proposed = join(out, JOBS_FOLDER);
  const files = [...paths, ...(existsSync(proposed) ? [proposed] : [])].flatMap((path) => {
    if (!existsSync(path))
      throw new InputError(
        `The recipe names ${path} under jobFiles, and it does not exist. Mend the path, which starts at the recipe's folder.`,
      );
    if (!statSync(path).isDirectory()) return path;
    return filesIn(path).flatMap((name) => (/(^|\/)[^./][^/]*\.ya?ml$/i.test(name) ? join(path, name) : []));
  });
  return [...new Set(files)].map((file) => {
    try {
      const text = decodeText(readFileSync(file));
      // A file that `propose` saved is taken as the gate saw it, and one that a person typed is tidied.
      return { file, text: file.startsWith(proposed) ? text : plainYaml(text) };
    } catch (cause) {
      throw new InputError(`Cannot read the job file ${file}: ${messageOf(cause)}`, { cause });
    }
  });
}
