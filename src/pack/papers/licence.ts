import type { Terms } from '../manifest.js';
import { renderMarkdown } from '../report/markdown.js';

export const LICENCE_FILE = 'LICENSE.md';

/** Each use that a consent can grant. `action` is the nearest one in ODRL. */
export const USES = [
  { use: 'train', action: 'odrl:use', words: 'Train models on the training half.' },
  { use: 'evaluate', action: 'odrl:use', words: 'Evaluate models on the held-out half.' },
  {
    use: 'license-corpus',
    action: 'odrl:extract',
    words: 'Take the documents as a corpus, apart from the tasks.',
  },
  { use: 'hosted-model', action: 'odrl:use', words: 'Send the data to a model that a third party hosts.' },
] as const;

export const DUTIES = [
  'Do not try to find out who the people and firms are, or link the data to other records to that end.',
  'Do not publish the data, or pass it to anyone but the recipients.',
  'When the supplier sends a revocation list, delete the documents and tasks that it names. Weights that are already trained are not recalled.',
];

/** The consent's terms in words. */
export function licenceText({ rights_id, uses, recipients, expires }: Terms): string {
  const section = (title: string, list: string[]) => (list.length > 0 ? [{ title, blocks: [{ list }] }] : []);
  const worded = (granted: boolean): string[] =>
    USES.filter(({ use }) => uses.includes(use) === granted).map(({ use, words }) => `${words} (${use})`);
  return renderMarkdown({
    title: 'Terms of use',
    verdict: {
      tone: 'good',
      headline: 'This data is pseudonymised, not anonymous, and is under no open licence.',
      points: [
        `Rights id: ${rights_id}. The supplier can match it to the consent.`,
        `Recipients: ${recipients.join(', ') || 'the consent names none, so only those to whom the supplier gives it'}.`,
        `Last day of use: ${expires ? `${expires}, in UTC` : 'none set'}.`,
      ],
    },
    sections: [
      ...section('Granted', worded(true)),
      ...section('Not granted', [...worded(false), 'Any other use.']),
      ...section('Conditions', DUTIES),
      ...section('Standing', [
        'These are the rights as the grantor stated them. They do not replace your contract with the supplier, and are not legal advice.',
      ]),
    ],
  });
}
