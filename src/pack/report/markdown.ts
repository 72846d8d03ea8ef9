import type { Block, Page } from './page.js';

export function renderMarkdown({ title, verdict, sections }: Page): string {
  const parts = [
    `# ${escaped(title)}`,
    `**${escaped(verdict.headline)}**`,
    ...(verdict.next ? [escaped(`Next: ${verdict.next}`)] : []),
    renderBlock({ list: verdict.points }),
    ...sections.flatMap((section) => [`## ${escaped(section.title)}`, ...section.blocks.map(renderBlock)]),
  ];
  return `${parts.join('\n\n')}\n`;
}

function renderBlock(block: Block): string {
  if ('text' in block) return escaped(block.text);
  if ('heading' in block) return `### ${escaped(block.heading)}`;
  if ('command' in block) return `\`\`\`sh\n${block.command}\n\`\`\``;
  if ('picture' in block) return '';
  if ('list' in block) return block.list.map((item) => `- ${escaped(item)}`).join('\n');
  if ('steps' in block) return block.steps.map((step, at) => `${at + 1}. ${escaped(step)}`).join('\n');
  if ('folded' in block) return [{ heading: block.folded }, ...block.blocks].map(renderBlock).join('\n\n');
  if ('facts' in block) return renderBlock({ list: block.facts.map(([name, value]) => `${name}: ${value}`) });
  const { head, rows, figuresFrom = head.length } = block;
  const rule = head.map((_, column) => (column >= figuresFrom ? '--:' : '---'));
  return [head, rule, ...rows].map((cells) => `| ${cells.map(escaped).join(' | ')} |`).join('\n');
}

function escaped(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*[\]<>|&]|\b_|_\b/g, '\\$&');
}
