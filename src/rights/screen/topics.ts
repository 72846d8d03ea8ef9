import type { SensitiveCategory } from '../schema.js';

/** Patterns are matched against lower-case text without accents, from a word's start to a word's end. */
export interface Topic {
  category: SensitiveCategory;
  /** Phrases that are about a person by themselves. One is enough. */
  plain: RegExp;
  /** Words that trade uses too. They count in a sentence about a person, or when several kinds crowd a text. */
  hints?: RegExp;
}

function anyOf(...patterns: string[]): RegExp {
  const spaced = patterns.join('|').replaceAll(' ?', '\\s*').replaceAll(' ', '\\s+');
  return new RegExp(`(?=[a-z0-9])(?<![a-z0-9])(?:${spaced})(?![a-z0-9])`, 'g');
}

const WHOSE = "(?:my|his|her|your|(?!company|firm|today|year|market)[a-z]+'s)";
const KIN =
  '(?:wife|husband|partner|mom|mum|mother|dad|father|son|daughter|baby|sister|brother|grand(?:mother|father|ma|pa))';

export const TOPICS: Topic[] = [
  {
    category: 'health',
    plain: anyOf(
      "(?:sick|fit|doctor's) note|statement of fitness for work|not fit for work|(?:off|out|home|called in|phoned in) sick",
      "(?:am|is|was|been|feeling|feel|fell|i'm|he's|she's|taken) (?:(?:very|really|quite|still|seriously|so) )?(?:sick(?! (?:of|and tired|pay|leave))|ill(?!-)|unwell|pregnant)",
      'signed (?:me |him |her )?off (?:work|sick|with)|diagnosed with|(?:is|am|be|been|was|currently|went|going|out) on (?:sick|maternity|medical) leave',
      `${WHOSE} (?:surgery|illness|diagnosis|medication|pregnancy|chemotherapy|miscarriage|blood pressure|sick leave|maternity leave|mental health|medical (?:condition|records?|history)|therapist|psychiatrist)`,
      "(?:doctor|dentist|hospital|dr)(?:'?s)?\\.? (?:appointment|appt)|(?:is|was|am|been|still) in (?:the )?(?:hospital|intensive care)|(?:admitted|rushed|taken) to (?:the )?hospital",
      '(?:had|having|have|undergo|underwent|needs?) (?:[a-z]+ )?(?:surgery|a heart attack|a stroke|a miscarriage)|(?:due with|expecting) (?:a|her|their) (?:[a-z]+ )?(?:baby|child)|(?:at|to|seen?) (?:the|my|his|her|a) (?:doctor|dentist|gp|psychiatrist|oncologist)(?=[,.?!]| (?:today|tomorrow|this|on|at|for|and|with))|patient name|name of patient|nhs (?:number|no)',
      "(?:avis d'|en |mon |son |votre |un |d')arret (?:de travail|(?:de )?maladie)|certificat medical|en conge (?:de )?(?:maladie|maternite)|(?:suis|est|etait|tombee?) (?:malade|enceinte|hospitalisee?)|(?:mon|son|votre) etat de sante|(?:ma|sa) (?:grossesse|maladie)|nom du patient",
      'krank ?geschrieben|krank ?gemeldet|krankmeldung|krankschreibung|arbeitsunfahig[a-z]*|arztliche[sn]? attest|(?:bin|ist|war) (?:[a-z]+ ){0,2}(?:krank|erkrankt|schwanger)|(?:liegt|liege|lag) im krankenhaus|arzttermin|schwerbehindertenausweis',
    ),
    hints: anyOf(
      'cancer|tumou?r|chemo(?:therapy)?|diabet(?:es|ic)|pneumonia|asthma|epilep(?:sy|tic)|hiv|dementia|migraines?|flu|covid|antibiotics|antidepressants?|biopsy|mri|clinical depression|anxiety|burn-?out|alcoholi(?:c|sm)|rehab|pregnan(?:t|cy)|hospitali[sz]ed|symptoms|surgery|fever|bronchitis|chiropractor|physiotherapy',
      'tumeur|chimiotherapie|diabete|grippe|depression nerveuse|grossesse|hospitalisation|medecin traitant|ordonnance medicale',
      'krebs|chemotherapie|depressionen|bandscheibenvorfall|schwangerschaft|reha|lungenentzundung|diagnose|herzinfarkt',
    ),
  },
  {
    category: 'special-category',
    plain: anyOf(
      "(?:am|is|was|i'm|he's|she's|as) (?:an? )?(?:devout |practi[sc]ing )?(?:gay|lesbian|bisexual|transgender|muslim|jewish|catholic|hindu|sikh|atheist)",
      `${WHOSE} (?:religion|religious beliefs?|sexual orientation|sexuality|ethnicity|ethnic origin|union membership|political (?:views|opinions))`,
      '(?:religion|ethnicity|ethnic origin|sexual orientation|konfession) ?: ?[a-z]+|(?:joined|member of) (?:the|a) (?:trade|labou?r) union|(?:i|he|she) voted (?:labour|conservative|tory|republican|democrat)',
      '(?:sa|ma) religion|son orientation sexuelle|(?:est|suis) (?:syndiquee?|musulmane?|juif|juive|catholique|homosexuel(?:le)?)',
      '(?:ist|bin) (?:gewerkschaftsmitglied|schwul|lesbisch|muslim(?:in)?|katholisch|evangelisch|judisch)|(?:seine|ihre|meine) (?:religion|sexuelle orientierung)',
    ),
  },
  {
    category: 'offence',
    plain: anyOf(
      `(?:was|been|got|were) (?:arrested|convicted|jailed|indicted|cautioned)|pleaded guilty|${WHOSE} (?:criminal record|conviction for|arrest|probation officer|driving ban)|(?:dbs|criminal record) certificate`,
      'extrait de casier judiciaire|son casier judiciaire|en garde a vue|mise? en examen|condamnee? (?:pour|a [a-z0-9]+ (?:mois|ans))',
      'fuhrungszeugnis|vorbestraft|strafbefehl|wurde (?:[a-z]+ ){0,3}(?:verhaftet|festgenommen)|ermittlungsverfahren gegen',
    ),
    hints: anyOf('drink-driving|drunk driving|dui|dwi|shoplifting|on bail|in (?:prison|jail)|parole officer'),
  },
  {
    category: 'hr',
    plain: anyOf(
      '(?:written|final) warning|disciplinary (?:hearing|meeting|investigation)|(?:grievance) (?:hearing|meeting|letter)|(?:letter|notice) of (?:dismissal|resignation|redundancy)|performance improvement plan|curriculum vitae',
      `${WHOSE} (?:(?:annual|base|new|current|starting) )?(?:salary|severance|resignation|dismissal|performance (?:review|appraisal)|personnel file|resume|cv)|your employment (?:with|will|is|has)|personnel file ?:`,
      'entretien prealable|lettre de (?:licenciement|demission)|rupture conventionnelle|solde de tout compte|(?:votre|mon|son) (?:salaire|licenciement)|mise a pied',
      'personalakte|arbeitszeugnis|aufhebungsvertrag|lebenslauf|kundigung (?:des|ihres|meines) arbeits[a-z]+|(?:ihr|mein|sein) (?:brutto|jahres|monats)?gehalt',
    ),
  },
  {
    category: 'private',
    plain: anyOf(
      `i love you|love you(?=[,.!])|in love with you|sweetheart(?! (?:deal|contract))|miss you so|${WHOSE} (?:divorce|(?:[a-z]+ ){0,3}mortgage (?:[a-z]+ )?(?:bill|payment|statement|arrears)|funeral|girlfriend|boyfriend|ex-wife|ex-husband|custody hearing)|${KIN} (?:has )?(?:died|passed away)|(?:hi|hey|dear) (?:honey|darling|sweetheart|sweetie|mom|mum|dad)|love,? (?:mom|mum|dad)`,
      "(?:my|our) (?:kids?|son|daughter|grand(?:son|daughter|kids|children))|my children|(?:pick(?:ing)? up|drop(?:ping)? off) the (?:kids|children)|dear parents|baby-?sitter|parent-teacher|parents' evening",
      '(?:soccer|football|baseball|softball|basketball|swim(?:ming)?|ballet|piano) (?:practice|lessons?)|little league',
      "je t'aime|mon amour|ma cherie|(?:mon|son) divorce|gros bisous|mon fils|ma fille|mes enfants|chers parents",
      'ich liebe dich|hab dich lieb|(?:hallo|mein) schatz|(?:meine|seine) scheidung|liebe mama|lieber papa|meine[nm]? (?:sohn|tochter|kindern?)|mein sohn|liebe eltern|elternabend',
    ),
    hints: anyOf(
      'kids|sleep-?over|play ?date|kindergarten|pre-?school|(?:1st|2nd|3rd|[4-9]th) grade(?:rs)?|school (?:play|run|trip)|birthday party|(?:baby|bridal) shower|(?:soccer|softball|netball) (?:team|game|match)',
    ),
  },
];

/** Somebody in particular. "We", "you" and "they" are left out, since firms and advertisements speak so. */
export const PERSON = anyOf(
  `i|i'm|i've|me|my|he|she|his|her|him|${KIN}`,
  "je|j'ai|mon|ma|elle",
  'ich|meine?[nmr]?|seine?[nmr]?',
);
