import { textAt } from '../../model/content.js';
import type { Document } from '../../model/private/document.js';
import type { Sensitivity } from './sensitivity.js';

const LAW_DOMAIN =
  /(?<!out|in|f|c|b)law(?:firm|group|office|yers?)?s?(?:[.-]|$)|(?:^|[.-])law|legal[.-]|solicitors?|barristers?|attorneys?|avocats?|anwa(?:e)?lt|kanzlei/;
const NOT_LAW = /(?:^|[.-])law(?:n|son|rence|ton|ler)/;
const MARK =
  /privileged (?:and|&) confidential|confidential (?:and|&) (?:legally )?privileged|legally privileged|attorney[\s/-]+client (?:privilege|communication)|attorney work[\s-]product|legal (?:professional|advice) privilege|litigation privilege|without prejudice(?! to)|secret professionnel|anwaltsgeheimnis|anwaltlich vertraulich/g;
/** A footer hedges and speaks to whoever got the message by mistake. A real mark does neither. */
const BOILERPLATE =
  /intended|in error|by mistake|may (?:also )?(?:be|contain|include|constitute)|addressee|recipient|unauthori[sz]ed|prohibited|destinataire|par erreur|peu(?:t|vent)|irrtumlich|empfanger|adressat/;
const ADVICE =
  /(?:our|my|your) legal (?:advice|opinion)|counsel's (?:opinion|advice)|(?:our|my|the) (?:lawyers?|solicitors?|attorneys?|barrister|counsel) (?:has |have )?(?:advise[sd]?|recommends?|thinks?|says?|believes?)|(?:notre|mon) avocat (?:nous |me )?(?:conseille|recommande|estime)|consultation juridique|(?:unser|mein) (?:rechts)?anwalt (?:rat|empfiehlt|meint)|rechtliche einschatzung/;
const SIGNED_AS_LAWYER =
  /^.{0,60}\b(?:solicitors?|barrister|attorneys? at law|(?:general|senior|legal) counsel|avocate?s? (?:a la cour|au barreau|associee?s?)|rechtsanw(?:alt|altin|alte)|fachanwalt(?:in)?)\b.{0,20}$/m;
const HEAD_REACH = 200;
const FOOTER_REACH = 300;
const MOST_RECIPIENTS = 10;

/** `text` is the document's, folded. A lawyer's invoice is a trade paper, and is not screened here. */
export function screenPrivilege(
  document: Document,
  text: string,
  lawyerDomains: readonly string[],
): Sensitivity[] {
  const privileged = (reason: string): Sensitivity[] => [{ category: 'privileged', reason }];
  const lawyer = domainsOf(document).find(
    ({ domain, close }) =>
      lawyerDomains.some((listed) => `.${domain}`.endsWith(`.${listed}`)) ||
      (close && LAW_DOMAIN.test(domain) && !NOT_LAW.test(domain)),
  );
  if (lawyer) return privileged(`is mail with lawyers at ${lawyer.domain}`);
  for (const { 0: mark, index } of text.matchAll(MARK)) {
    const line = text.slice(text.lastIndexOf('\n', index) + 1, index + mark.length + 60).split('\n')[0] ?? '';
    // A mark heads the text, or a message that the text quotes.
    const nearTop =
      index < (document.mail?.body.start ?? 0) + HEAD_REACH ||
      /subject:.*\s*$/.test(text.slice(Math.max(0, index - HEAD_REACH), index));
    const heads = /^subject:/.test(line) || (nearTop && line.trim().length <= mark.length + 40);
    const around = text.slice(Math.max(0, index - FOOTER_REACH), index + FOOTER_REACH);
    // A signature block may carry the bare words on every message, so lower down they need a lawyer beside them.
    const claimed = !BOILERPLATE.test(around) && /attorney|legal|litigation|anwalt|prejudice/.test(mark);
    if (heads || (claimed && document.mail)) return privileged(`is marked "${mark}"`);
  }
  const [advice] = text.match(ADVICE) ?? [];
  if (advice) return privileged(`says "${advice}"`);
  const [signature] = document.mail ? (text.match(SIGNED_AS_LAWYER) ?? []) : [];
  return signature && isTitleLine(signature) ? privileged(`is signed "${signature.trim()}"`) : [];
}

function isTitleLine(line: string): boolean {
  return (
    line.trim().split(/\s+/).length <= 7 && !/\b(?:the|to|our|your|is|was|will|has|from|with|as)\b/.test(line)
  );
}

/** A lawyer among a crowd of recipients does not make a circular privileged, so only a small circle is `close`. */
function domainsOf(document: Document): { domain: string; close: boolean }[] {
  if (!document.mail) return [];
  const { from, to, cc } = document.mail;
  const close = to.length + cc.length <= MOST_RECIPIENTS;
  return [from, ...to, ...cc].flatMap((mailbox) => {
    const domain = mailbox?.address && textAt(document, mailbox.address).toLowerCase().split('@')[1];
    return domain ? [{ domain, close: close || mailbox === from }] : [];
  });
}
