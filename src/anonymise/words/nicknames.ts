import { unique } from '../../model/collections.js';

/** A given name, and those of its familiar forms that are not simply its beginning. */
const FAMILIAR = `
  abigail abby gail, albert al bert, alexander alec sandy sasha xander, alexandra lexi sandra sasha, alfred fred,
  amanda mandy, andrew drew, ann anne annie nancy, anthony tony, antonia toni, barbara babs, catherine cathy kate katie kitty,
  charles chas chuck, charlotte lottie, christina tina, christopher kit, cynthia cindy, david dave dai, deborah debbie,
  dorothy dolly dot dottie, edward ed eddie ned ted teddy, eleanor ellie nell nora, elizabeth bess beth betsy betty libby liz lizzie,
  eugene gene, florence flossie, frances fanny, francis frank, frederick fritz, friedrich fritz, gerald gerry jerry, harold hal harry,
  helen nell, henry hal hank harry, isabel bella izzy, jacob jake, jacqueline jackie, james jamie jim jimmy, johannes hannes hans,
  john jack, joseph jo joe joey, josef sepp, judith judy, katherine kate katie kay kitty, lawrence larry laurie, leonard len lenny,
  margaret greta madge maggie marge meg peg peggy, martha mattie, mary molly polly, michael mick mickey mike, nathaniel nate,
  nicholas nick nicky, nicola nicky nikki, nikolaus klaus, patricia patsy tricia trish, patrick paddy, rebecca becca becky,
  richard dick rick ricky, robert bert bob bobby, ronald ronnie, sarah sadie sally, stephen steve, susan sue susie suzy,
  terence terry, theodore ted teddy, theresa terry tess, thomas tom tommy, victoria tori vicky, virginia ginny, walter wally,
  william bill billy liam, zachary zack`
  .split(',')
  .map((group) => group.trim().split(/\s+/));

const SHORTEST = 3;
const LONGEST = 5;

/** The other forms of a given name in lower case: Robert is Rob, Robbie and Bob, and Bob is Robert. */
export function familiarForms(given: string): string[] {
  const groups = FAMILIAR.filter(
    (group) => group.includes(given) || (given.length >= SHORTEST && group[0]?.startsWith(given)),
  );
  const beginnings = [given, ...groups.flatMap(([full]) => full ?? [])].flatMap((name) =>
    Array.from({ length: LONGEST - SHORTEST + 1 }, (_, more) => name.slice(0, SHORTEST + more)),
  );
  const diminutives = beginnings
    .filter((stem) => /[^aeiouy]$/.test(stem))
    .flatMap((stem) => [stem, stem + stem.slice(-1)].flatMap((form) => [`${form}y`, `${form}ie`]));
  return unique([...groups.flat(), ...beginnings, ...diminutives]).filter((form) => form !== given);
}
