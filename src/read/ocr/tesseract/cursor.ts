/** Reads little-endian values one after the other. */
export class Cursor {
  private at = 0;

  constructor(private readonly data: Buffer) {}

  bytes(count: number): Buffer {
    if (count < 0 || this.at + count > this.data.length) throw new Error('the model is cut short');
    this.at += count;
    return this.data.subarray(this.at - count, this.at);
  }

  byte(): number {
    return this.bytes(1).readUInt8();
  }

  integer(): number {
    return this.bytes(4).readInt32LE();
  }

  text(): string {
    return this.bytes(this.integer()).toString();
  }

  list<T>(item: () => T): T[] {
    return Array.from({ length: this.integer() }, item);
  }
}
