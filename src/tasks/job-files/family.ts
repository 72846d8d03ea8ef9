import { foldWords } from '../../text/folding.js';
import type { Family } from '../family.js';

/** How the id of a model's family begins. */
export const PROPOSED = 'proposed-by-';

/** Reports and packs count the jobs of each model apart, and those of files that name no model together. */
export function familyOf(model: string | undefined): Family {
  return {
    id: model ? PROPOSED + foldWords(model).join('-') : 'job-files',
    title: model ? `Proposed by ${model}` : 'From job files',
    needs: 'a job file whose outcome lies in it',
    mine: () => [],
  };
}
