import { headText } from '../../../text/encodings.js';
import type { Vendor } from '../vendor.js';
import { discord, discordPackage } from './discord.js';
import { github } from './github.js';
import { jira } from './jira.js';
import { slack } from './slack.js';
import { teams } from './teams.js';
import { zendesk } from './zendesk.js';
import { zulip } from './zulip.js';

const VENDORS: readonly Vendor[] = [slack, teams, discord, discordPackage, zulip, jira, github, zendesk];

/** One long message or description may come before the keys that mark a file. */
export const MARKED_BYTES = 1 << 17;

/** Without the comment or the Markdown fence that someone put around it. No line of JSON begins so. */
export const unwrapped = (text: string): string => text.replace(/^(?:\/\/|#|```).*/gm, '');

/** Whose export a JSON file is, to judge by the keys near its start. */
export function vendorOf(bytes: Uint8Array): { vendor: Vendor; isList: boolean } | undefined {
  if (!/^\s*(?:\{\s*"|\[\s*[[{])/.test(unwrapped(headText(bytes, 1024)))) return undefined;
  const head = headText(bytes, MARKED_BYTES);
  for (const kind of ['content', 'lists'] as const) {
    const vendor = VENDORS.find((one) => one[kind]?.some((marks) => marks.every((mark) => mark.test(head))));
    if (vendor) return { vendor, isList: kind === 'lists' };
  }
  return undefined;
}
