import { groupBy } from '../../model/collections.js';
import { type Signature, signaturesOf } from '../../runtime/tools/applications/signature.js';
import type { Column } from './columns.js';
import type { Register } from './registers.js';

export interface ToolNode {
  signature: Signature;
  register: Register;
  inputs: Column[];
  outputs: Column[];
}

/** It leads from every tool that gives a value of the input's type. */
export interface Edge {
  to: ToolNode;
  input: Column;
  /** 3 where the value names one record, 2 where it names a party or a class, 1 for a date or a figure. */
  weight: 1 | 2 | 3;
}

/** Which tool can be handed what another gives. Edges are held by type, so their number does not matter. */
export class ToolGraph {
  readonly nodes: readonly ToolNode[];
  readonly #edges: ReadonlyMap<string, Edge[]>;

  constructor(readonly registers: readonly Register[]) {
    this.nodes = registers.flatMap((register) =>
      signaturesOf(register.application).map((signature) => ({
        signature,
        register,
        inputs: register.columns.filter(({ field }) =>
          signature.inputs.some((input) => input.field === field),
        ),
        outputs: register.columns.filter(({ field }) => signature.outputs.includes(field)),
      })),
    );
    const edges = this.nodes.flatMap((to) =>
      to.inputs.map((input) => ({ to, input, weight: weightOf(input) })),
    );
    this.#edges = groupBy(edges, ({ input }) => input.field.type);
  }

  edgesOf(type: string): readonly Edge[] {
    return this.#edges.get(type) ?? [];
  }
}

function weightOf({ field, role }: Column): Edge['weight'] {
  if (field.form !== 'text') return 1;
  return field.key || role === 'reference' ? 3 : 2;
}
