import { wordSet } from './tokens.js';

// Names that an English dictionary also holds as words. Any other name is found because no dictionary has it.

export const WORD_SURNAMES = wordSet(`
  abbot archer arrow ash bacon badger bailey ball banner barber barker barrow bass batten beach bean beard beck berry
  best birch bird bishop bland bliss bloom bolt bond bone booth bower bowman brand bray brewer bridge bridges briggs
  bright brook buck bull burrows bush butcher butler cannon cane carpenter carver castle chamberlain chambers chandler
  chaplain chase cherry child church clay coffin cook cotton crabtree craft crane craven crisp croft crook cross crow
  cutler dale dance day deacon dean diamond dodge dove downs drake draper drew driver duke dyer earl
  falconer farmer farrow fields finch fish flint flood flowers ford forest forester fowler fox frost fry fuller gale
  gamble gardener garland gates glass glover gold golden goodman gore grant graves greenwood grove groves hale hall
  hammer hand hardy hare harper hart hatch hawk hay head heath hedges herring hill hood hook hooper hope horn
  hunt hunter ivory jewel judge keen key king kitchen knight knott lake lamb lane lark law lever light lily
  little lock long lord love low lynch mann manning marsh mason masters may mead meadows merchant miles mills
  monk moody moon moss noble north oak page paine painter palmer park parks parrot parsons peace peacock pear peck
  penny pepper pierce pike piper plant pool pope porter potter powers priest prince proud quick rain read reed
  reeves rice rich rider ridge rivers roach robin rock rose rush sage salmon salt sands savage sawyer sellers
  sexton sharp shepherd shields shivers short silver singer skinner slater small smart snow sparks sparrow spears
  speed spring springer stark steel stern still stokes stone storm stout strange strong summers swan sweet swift
  tanner thatcher thorn tiller tower towers tucker wade walls ward waters watts weaver weeks wells
  whale wheeler whiting wild winter winters wise wolf wood woods wren yeoman
`);

export const WORD_GIVEN_NAMES = wordSet(`
  amber angel art ash autumn basil bea bud buddy carol chip chuck clay cliff colt coral crystal daisy dale dawn
  destiny dot duke earl faith fern flora gene ginger glen grace grant harmony hazel heath holly honey hope hunter
  iris ivy jade jasmine jay joy kit lance laurel mat max melody mercy mike miles misty missy nick olive opal pat
  patience pearl peg penny poppy precious ray reed rich rob robin rocky rod rose rowan ruby rusty sandy scarlet sky
  sue sunny violet wade willow woody
  blessing chi dong fang lei ling ming nil raj tan
  wan yang yin
`);

/** Firms that many books pay or are paid through, and that few sentences mean as a word when it has a capital. */
export const WORD_FIRMS = wordSet(`
  adobe amazon azure discord dropbox oracle slack staples stripe subway target zoom
`);
