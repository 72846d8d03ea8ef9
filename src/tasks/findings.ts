import { noteReads, readsSoFar } from '../model/reads.js';
import type { Evidence } from './evidence.js';

interface Finding {
  value: unknown;
  used: boolean;
  /** What the last family that used it read. A finding can go on reading after it is made, so all of that counts. */
  reads?: ReadonlySet<string>;
}

/** By the list of documents, since each family of a half has a stand-in of its own for the evidence. */
const kept = new WeakMap<Evidence['documents'], Map<string, Finding>>();
const inheritedBy = new WeakMap<ReadonlySet<string>, ReadonlySet<string>>();

/** Caches what several families work out from the same evidence. `make` may run again, so it must count no drops. */
export function shared<Value>(evidence: Evidence, name: string, make: () => Value): Value {
  const findings = kept.get(evidence.documents) ?? new Map<string, Finding>();
  kept.set(evidence.documents, findings);
  const finding: Finding = findings.get(name) ?? { value: make(), used: true };
  finding.used = true;
  const reads = readsSoFar();
  if (reads && finding.reads && finding.reads !== reads && inheritedBy.get(finding.reads) !== reads) {
    noteReads(finding.reads);
    inheritedBy.set(finding.reads, reads);
  }
  finding.reads = reads;
  findings.set(name, finding);
  return finding.value as Value;
}

/** Called between families, to free what the last one did not use. All results together are as large as the evidence. */
export function forgetUnused(evidence: Evidence): void {
  const findings = kept.get(evidence.documents);
  for (const [name, finding] of findings ?? []) {
    if (finding.used) finding.used = false;
    else findings?.delete(name);
  }
}
