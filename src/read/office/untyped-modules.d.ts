declare module 'word-extractor' {
  type Part = (options?: { filterUnicode?: boolean; includeFooters?: boolean }) => string;
  type PartName = 'Body' | 'Headers' | 'Footers' | 'Footnotes' | 'Endnotes' | 'Textboxes';

  export default class WordExtractor {
    extract(source: Buffer): Promise<Record<`get${PartName}`, Part>>;
  }
}
