const HEADER_BYTES = 10;
const LAST_EDGE = 1;
const ENDS_WORD = 4;
const FLAG_BITS = 3;

/** A model's word list: a graph in which each edge packs a character, three flags and the node that it leads to. */
export class Lexicon {
  private readonly ids: Map<string, number>;
  private readonly characterBits: number;

  constructor(
    private readonly graph: Buffer,
    characters: string[],
  ) {
    this.ids = new Map(characters.map((character, id) => [character, id]));
    this.characterBits = 32 - Math.clz32(graph.readInt32LE(2));
  }

  has(word: string): boolean {
    const { graph, characterBits } = this;
    let [node, flags] = [0, 0];
    for (const [index, character] of [...word].entries()) {
      if (index > 0 && node === 0) return false;
      const id = this.ids.get(character);
      for (let at = HEADER_BYTES + 8 * node; ; at += 8) {
        const edge = graph.readUInt32LE(at);
        flags = edge >>> characterBits;
        if ((edge & ((1 << characterBits) - 1)) === id) {
          node = Math.floor(graph.readUIntLE(at, 6) / (1 << (characterBits + FLAG_BITS)));
          break;
        }
        if (flags & LAST_EDGE) return false;
      }
    }
    return (flags & ENDS_WORD) !== 0;
  }
}
