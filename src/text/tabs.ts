const TAB = 9;

/** The text with tabs in the place of some of its characters, so that all offsets stay. `mark` says which. */
export function withTabs(text: string, mark: (putTab: (at: number) => void) => void): string {
  let bytes: Buffer | undefined;
  let isWide = false;
  mark((at) => {
    if (text.charCodeAt(at) === TAB) return;
    if (!bytes) {
      isWide = /[^\0-\xff]/.test(text);
      bytes = Buffer.from(text, isWide ? 'utf16le' : 'latin1');
    }
    if (isWide) bytes.writeUInt16LE(TAB, 2 * at);
    else bytes[at] = TAB;
  });
  return bytes?.toString(isWide ? 'utf16le' : 'latin1') ?? text;
}
