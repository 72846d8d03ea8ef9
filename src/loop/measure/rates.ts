import { FAMILIES } from '../../domains/families.js';
import { compareText, groupBy, sum, unique } from '../../model/collections.js';
import type { Split } from '../../model/linkage.js';
import { measuredBy, modelsOf, passRate } from '../../model/measured.js';
import type { Task } from '../../model/task.js';
import type { PassRate } from '../../pack/report/schema.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import { difficultyOf, shownHard } from '../../tasks/hard.js';
import { type Scales, settingsOf, severityOn } from '../../tasks/settings.js';
import { mean } from '../eval/metrics.js';

const scalesOf = (family: string): Scales => FAMILIES.find(({ id }) => id === family)?.settings ?? {};

/** The tasks, with the difficulty that their own measurements and those of `others` give them. */
export function relabelled(tasks: readonly KeyedTask[], others: readonly KeyedTask[] = []): KeyedTask[] {
  const played = [...tasks, ...others].map(({ task }) => task).filter(({ measured }) => measured);
  const shown = new Map<string, boolean | undefined>();
  return tasks.map(({ task, key }) => {
    const [scales, name] = [scalesOf(task.family), JSON.stringify([task.maker, task.settings])];
    if (!shown.has(name)) shown.set(name, shownHard(task, scales, played));
    return { task: { ...task, difficulty: difficultyOf(task, scales, shown.get(name)) }, key };
  });
}

/** For each model and family: all its tasks, and then each level of each setting. */
export function passRatesOf(split: Split, tasks: readonly Task[]): PassRate[] {
  return modelsOf(tasks).flatMap((model) => {
    const played = groupBy(tasks, (task) => measuredBy(model, task) && task.family);
    return [...played].flatMap(([family, own]) => {
      const scales = scalesOf(family);
      const names = unique(own.flatMap((task) => Object.keys(settingsOf(task, scales))));
      const byLevel = names.flatMap((setting) => {
        const scale = scales[setting];
        return [...groupBy(own, (task) => settingsOf(task, scales)[setting])]
          .sort(([a], [b]) => {
            if (scale) return severityOn(scale, a) - severityOn(scale, b);
            return typeof a === 'number' && typeof b === 'number' ? a - b : compareText(`${a}`, `${b}`);
          })
          .map(([level, group]) => ({ setting, level, ...totalsOf(model, group) }));
      });
      return [totalsOf(model, own), ...byLevel].map((figures) => ({ split, model, family, ...figures }));
    });
  });
}

export function totalsOf(
  model: string,
  tasks: readonly Task[],
): Pick<PassRate, 'tasks' | 'rollouts' | 'passes' | 'rate'> {
  const results = tasks.flatMap((task) => measuredBy(model, task) ?? []);
  return {
    tasks: results.length,
    rollouts: sum(results.map(({ rollouts }) => rollouts)),
    passes: sum(results.map(({ passes }) => passes)),
    rate: Number(mean(results.map(passRate)).toFixed(4)),
  };
}
