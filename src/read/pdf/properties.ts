import type { PDFDocumentProxy } from 'pdfjs-dist';
import { z } from 'zod';

const attachmentsSchema = z.record(
  z.string(),
  z.object({ filename: z.string(), content: z.instanceof(Uint8Array).nullish() }),
);
const infoSchema = z.object({
  Author: z.string().optional().catch(undefined),
  IsXFAPresent: z.boolean().optional(),
  IsAcroFormPresent: z.boolean().optional(),
});
const namesSchema = z.union([z.string(), z.array(z.string())]).catch([]);

export interface Properties {
  authors: string[];
  attachments: { name: string; bytes: Uint8Array }[];
  /** What the file holds that could not be read. */
  gaps: string[];
}

/** Embedded files come from the `full` file, since the other may have had their pictures emptied too. */
export async function readProperties(
  pdf: PDFDocumentProxy,
  full: () => Promise<PDFDocumentProxy>,
): Promise<Properties> {
  const properties: Properties = { authors: [], attachments: [], gaps: [] };
  // Broken metadata is common, and costs no content.
  const { info, metadata } = (await pdf.getMetadata().catch(() => undefined)) ?? {};
  const { Author, IsXFAPresent, IsAcroFormPresent } = infoSchema.safeParse(info).data ?? {};
  properties.authors = [Author ?? [], namesSchema.parse(metadata?.get('dc:creator'))].flat();
  if (IsXFAPresent && !IsAcroFormPresent) {
    properties.gaps.push('It is an XFA form, whose fields are not read. Print it to a new PDF.');
  }
  try {
    const embedded: unknown = (await pdf.getAttachments()) && (await (await full()).getAttachments());
    for (const { filename, content } of Object.values(attachmentsSchema.parse(embedded ?? {}))) {
      if (content) properties.attachments.push({ name: filename, bytes: content });
      else properties.gaps.push('An embedded file is missing. Get a fresh copy.');
    }
  } catch {
    properties.gaps.push('Its embedded files are damaged. Get a fresh copy.');
  }
  return properties;
}
