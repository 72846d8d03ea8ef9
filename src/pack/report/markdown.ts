import type { Block, Page } from './page.js';

export function renderMarkdown({ title, verdict, sections }: Page): string {
  const parts = [
    `# ${escaped(title)}`,
    `**${escaped(verdict.headline)}**`,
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
  if ('facts' in block) return renderBlock({ list: block.facts.map(([name, value]) => `${name}: ${value}`) });
  const { head, rows, figuresFrom = head.length } = block;
  const rule = head.map((_, column) => (column >= figuresFrom ? '--:' : '---'));
  return [head, rule, ...rows].map((cells) => `| ${cells.map(escaped).join(' | ')} |`).join('\n');
}

function escaped(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*[\]<>|&]|\b_|_\b/g, '\\$&');
}
