import { isLegalForm } from '../../text/legal-forms.js';
import { MONTH_WORDS } from '../../text/months.js';
import { wordSet } from './tokens.js';

// Closed classes of English, French and German words, keyed as tokens are.

/** Words that join the parts of a name. */
export const CONNECTORS = wordSet(`
  of and for the de du des la le les et von van der den und fur zu da di del della dos bin binti al el
`);

export const DETERMINERS = wordSet(`
  the a an this that these those such any all each every no your our my his her their its another per
  le la les un une ce cette votre notre der die das ein eine ihre unsere
`);

export const FOREIGN_FUNCTION_WORDS = wordSet(`
  un une
  de du des et ou en au aux pour par sur avec sans dans chez nous vous je il elle ils est sont qui que qu
  ne pas ces cet vos nos merci bonjour cordialement cher chere
  und oder fur von vom zum zur mit ohne bei aus auf im ist sind wir sie ich nicht dem den einer einen
  damen herren kann konnen wird werden bitte danke sehr geehrte geehrter hallo liebe lieber
`);

export const FUNCTION_WORDS: ReadonlySet<string> = new Set([
  ...DETERMINERS,
  ...FOREIGN_FUNCTION_WORDS,
  ...wordSet(`
  i you he she it we they me him us them who whom whose which what when where why how there here
  of and for or but nor so yet if as at by in on to up off out from with without into onto over under
  about after before between during since until till upon via within against through than then because
  while although though however therefore also not only just both either neither some other others more
  most is are was were be been being am do does did have has had can could shall should would must might
  please thanks thank dear hi hello hey regards sincerely faithfully yours yes ok okay now today tomorrow
  yesterday ll ve re attn attention cc bcc fw fwd let ask call see meet contact tell send sent whereas behalf
`),
]);

/** The words on either side of someone who is spoken to, or who speaks. */
export const BEFORE_AN_AGENT = wordSet(`
  ask asked asking tell told call called ring rang phoned emailed thank thanks thx cc contact contacted meet met
  remind reminded ping hi hey hello dear cheers
`);
export const AFTER_AN_AGENT = wordSet(`
  said says asked asks told thinks wants wrote called rang knows agreed confirmed mentioned spoke replied
  announced phoned emailed
`);

export const CALENDAR = wordSet(`
  ${[...MONTH_WORDS.keys()].join(' ')}
  monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun
  mondays tuesdays wednesdays thursdays fridays saturdays sundays christmas xmas easter thanksgiving
  lundi mardi mercredi jeudi vendredi samedi dimanche
  montag dienstag mittwoch donnerstag freitag samstag sonntag
`);

export const TITLES = wordSet(`
  mr mrs ms miss mx dr prof professor sir dame rev messrs cllr cllrs councillor councillors senator
  president judge governor capt captain lord lady
  monsieur madame mademoiselle mme mlle maitre herr herrn frau
`);

export type Gender = 'female' | 'male';

export function genderOfTitle(key: string): Gender | undefined {
  if (/^(?:mr|sir|lord|monsieur|herrn?)$/.test(key)) return 'male';
  return /^(?:mrs|ms|miss|dame|lady|madame|mademoiselle|mme|mlle|frau)$/.test(key) ? 'female' : undefined;
}

export const NAME_ENDINGS = wordSet('jr sr ii iii iv esq phd');

/** Words that make the capitalised words around them the name of a firm or a body. */
export const BODY_WORDS = wordSet(`
  academy agency airlines airways army assembly associates association authority bakeries bakery bank
  board brewery brothers bros bureau cafe centre center chamber clinic club college command commission
  committee company consulting council court courts department directorate enterprise enterprises
  federation foundation fund gallery garage government group hardware holdings hospital hospitals hotel
  house industries institute institution laboratories league library mart ministry motors museum office
  organisation organization parliament partners partnership party pharmacy police prison prosecutor railways garrison nations
  restaurant restaurants school society solicitors solutions sons station stores studio studios
  alliance coalition charity congress cooperative guild network outfitters salon senate syndicate
  magazine news post press radio times
  supermarket systems technologies trading tribunal trust union university ventures
  agence banque boulangerie cabinet caisse clinique compagnie ecole editions etablissements fondation
  groupe institut mairie ministere societe universite
  amt apotheke backerei gesellschaft gruppe sparkasse stiftung universitat verein verlag
`);

/** What a firm does. One of these may stay in its name, since it tells no firm from another. */
export const TRADE_WORDS: ReadonlySet<string> = new Set([
  ...BODY_WORDS,
  ...wordSet(`
  accountants advertising architects borough broadcasting builders building capital care catering
  chemicals city cleaning communications components construction consultancy consultants contractors
  county couriers design developments distribution district electric electrical electronics energy
  engineering engineers equipment fabrications facilities finance financial fittings fixings foods freight
  fuels furniture gas haulage health healthcare hire homes housing insurance interiors international
  investments joinery labs leasing lettings logistics machinery maintenance management manufacturing
  marketing materials media medical merchants networks nhs nursing packaging pct pharmaceuticals plumbing
  power printers printing products properties property publishing recruitment rentals resources retail
  roofing security service services shop software stationery store suppliers supplies supply surgery
  technology telecom television timber tools transport travel tv uk usa utilities water wholesale
  advisors agents brokers cafes carriers caterers cleaners coatings decorators dental distributors
  electricians hauliers hotels insurers joiners manufacturers plumbers practice stationers surveyors traders
  waste wholesalers
  conseil fils freres informatique traiteur transports bau handel logistik sohne technik vertrieb
`),
]);

/** The kinds of street and of their parts. They stay in an address. */
export const STREET_WORDS = wordSet(`
  street st road rd avenue ave av lane ln drive dr way close court ct place pl square sq terrace crescent
  boulevard blvd parkway pkwy highway hwy freeway plaza circle row walk gardens grove mews parade wharf
  quay yard trail park estate industrial business house building floor fl level suite ste unit
  units flat apt apartment room block box po no lot north south east west nw ne sw se th nd
  rue chemin allee impasse quai route cours bd bis ter cedex bp cs zi za zac batiment etage chez
  strasse str weg platz gasse ring damm ufer postfach am an im
  jalan jln lorong taman tmn persiaran lebuh bandar kawasan via viale piazza calle avenida rua
`);

/** Whether the word stays when it is part of a firm's name. */
export function isGeneric(key: string): boolean {
  return isLegalForm(key) || TRADE_WORDS.has(key) || CONNECTORS.has(key) || TITLES.has(key);
}
