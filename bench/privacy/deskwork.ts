import { buildLexicon, findSpans, harvest, type NameModel } from '../../src/anonymise/index.js';
import { DOMAINS } from '../../src/domains/index.js';
import { extract } from '../../src/extract/index.js';
import type { TextRange } from '../../src/model/content.js';
import type { SourceDocument } from '../../src/model/private/document.js';
import { readDocuments } from '../../src/read/index.js';

export interface Detection {
  findings: TextRange[][];
  cpuSeconds: number;
}

// Labels are offsets into the raw text. A line in front keeps a reader from taking it for a message.
const PLAIN_TEXT_LEAD = 'text\n\n';

async function readPlain(
  text: string,
  position: number,
): Promise<{ source: SourceDocument; offset: number }> {
  for (const lead of /^[\w-]+: /.test(text) ? [PLAIN_TEXT_LEAD] : ['', PLAIN_TEXT_LEAD]) {
    const documents = await readDocuments(new TextEncoder().encode(lead + text));
    const [[document], [extraction]] = [documents, extract(documents, DOMAINS)];
    if (document && extraction && document.text === lead + text) {
      const source = { id: String(position), document: { ...document, path: `${position}.txt` }, extraction };
      return { source, offset: lead.length };
    }
  }
  throw new Error(`Text ${position + 1} is not read as plain text, so its labels cannot be compared.`);
}

/** What `inspect` does with a folder of these texts. The time includes reading and extraction. */
export async function detectWithDeskwork(texts: string[], model?: NameModel): Promise<Detection> {
  const started = process.cpuUsage();
  const estate = [];
  for (const [position, text] of texts.entries()) {
    const { source, offset } = await readPlain(text, position);
    const found = harvest(source.document, source.extraction);
    estate.push({
      source,
      offset,
      path: source.document.path,
      harvest: model ? await model.harvest({ ...source, harvest: found }) : found,
    });
  }
  const lexicon = buildLexicon(estate, { organisation: [] });
  const findings = estate.map(({ source, offset, harvest: found }) =>
    findSpans(source, found, lexicon).map(({ start, end }) => ({
      start: Math.max(0, start - offset),
      end: Math.max(0, end - offset),
    })),
  );
  const { user, system } = process.cpuUsage(started);
  return { findings, cpuSeconds: (user + system) / 1e6 };
}
