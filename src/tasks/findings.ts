import type { Evidence } from './evidence.js';

interface Finding {
  value: unknown;
  used: boolean;
}

const kept = new WeakMap<Evidence, Map<string, Finding>>();

/** What several families work out from the same evidence. It may be worked out again, so `make` counts nothing. */
export function shared<Value>(evidence: Evidence, name: string, make: () => Value): Value {
  const findings = kept.get(evidence) ?? new Map<string, Finding>();
  kept.set(evidence, findings);
  const finding = findings.get(name) ?? { value: make(), used: true };
  finding.used = true;
  findings.set(name, finding);
  return finding.value as Value;
}

/** Between families. Together the findings are as large as the evidence, and neighbours mostly need the same ones. */
export function forgetUnused(evidence: Evidence): void {
  const findings = kept.get(evidence);
  for (const [name, finding] of findings ?? []) {
    if (finding.used) finding.used = false;
    else findings?.delete(name);
  }
}
