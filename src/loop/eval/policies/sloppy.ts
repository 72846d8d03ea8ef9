import { mapMinor } from '../../../model/money.js';
import type { Call } from '../../../model/task.js';
import { itemOf, kindsIn, rewriteValues, sameCalls } from '../../../tasks/proof/calls.js';
import { seeded } from '../../../tasks/seeded.js';
import type { RolloutContext } from '../agent.js';
import { type Policy, scripted } from './policy.js';
import { itemChecksOf, weaknessesOf } from './weakness.js';

// Chances for each rollout, not each item, so that a long queue is still sometimes solved.
const SLIP_PERCENT = 15;
const WEAKNESS_PERCENT = 70;

/** The solution with seeded mistakes. A weakness spoils one of the items that it touches, and half of the others. */
export function sloppy(weakness?: string): Policy {
  return {
    agent: scripted((context) => {
      const draw = seeded(`${context.seed}/sloppy`);
      if (context.task.maker) {
        const chance = weakness === `family:${context.task.family}` ? WEAKNESS_PERCENT : SLIP_PERCENT;
        return draw(100) < chance ? context.key.solution.map(halfDone) : context.key.solution;
      }
      const checks = itemChecksOf(context);
      const slipped = draw(100) < SLIP_PERCENT ? draw(checks.length) : -1;
      const weak = checks.filter((check) => weakness && weaknessesOf(context, check).includes(weakness));
      const struck = weak.length > 0 && draw(100) < WEAKNESS_PERCENT ? draw(weak.length) : -1;
      const spoilt = new Set([
        ...checks.filter((_, position) => position === slipped),
        ...weak.filter((_, position) => struck >= 0 && (position === struck || draw(2) === 0)),
      ]);
      let calls = context.key.solution;
      for (const { item } of spoilt) {
        const own = calls.filter((call) => itemOf(call) === item);
        const mistakes = mistakesFor(item, own, context);
        const instead = mistakes[draw(mistakes.length)] ?? [];
        const first = calls.findIndex((call) => itemOf(call) === item);
        calls = calls.flatMap((call, position) =>
          position === first ? instead : own.includes(call) ? [] : [call],
        );
      }
      return calls;
    }),
  };
}

/** A job's write, with only the first half of its rows. */
function halfDone({ tool, arguments: given }: Call): Call {
  const halved = Object.entries(given).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.slice(0, value.length >> 1) : value,
  ]);
  return { tool, arguments: Object.fromEntries(halved) };
}

function mistakesFor(item: string, own: Call[], { task, key, tools }: RolloutContext): Call[][] {
  const kinds = kindsIn(tools, task);
  const centOff = own.map((call) =>
    rewriteValues(call, kinds, (value, { kind }) =>
      kind === 'amount' ? mapMinor(value, (minor) => minor + 1n) : value,
    ),
  );
  const flagged = [{ tool: 'flag', arguments: { item, reason: 'cannot_determine' } }];
  const ofFamily = (key.proof.mistakes ?? [])
    .filter((mistake) => mistake.item === item)
    .map(({ calls }) => calls);
  return [[], flagged, centOff, ...ofFamily].filter((calls) => !sameCalls(calls, own));
}
