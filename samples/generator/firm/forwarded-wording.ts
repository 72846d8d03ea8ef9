export type Thing = [name: string, description: string];

/** What customers write about. */
export const JOINERY: Thing[] = [
  ['spiral loft staircase', 'It winds up behind the chimney breast towards our attic storeroom.'],
  ['louvred bay shutters', 'They face the seafront and catch every salty gale.'],
  ['mirrored guest wardrobes', 'They line the sloping bedroom wall under the eaves.'],
  ['curved reception counter', 'Visitors sign in there, beside the revolving entrance.'],
  ['tall archive shelving', 'It carries decades of boxed ledgers down in the basement.'],
  ['gabled chapel porch', 'Wedding parties shelter beneath it for photographs.'],
  ['slatted courtyard benches', 'Staff eat lunch on them around the fountain.'],
  ['arched paddock gates', 'Horses and tractors pass through them daily.'],
  ['glazed trophy cabinet', 'It displays silver cups along the main corridor.'],
  ['folding stage screens', 'Our drama club hides scenery behind them during rehearsals.'],
  ['panelled boardroom doors', 'They separate the trustees from a noisy open landing.'],
  ['raised herb planters', 'The chef grows thyme and parsley in them outside the scullery.'],
  ['cloakroom boot lockers', 'Muddy children cram satchels into them after games.'],
  ['cellar wine racks', 'Several hundred bottles rest there in the cool vault.'],
  ['nursery window seat', 'Toddlers climb onto its cushions at story hour.'],
  ['pavilion score board', 'Spectators read it from across the cricket pitch.'],
  ['veranda hand rail', 'Elderly residents lean on it going down to the lawn.'],
  ['bakery bread trays', 'Warm loaves sit on them from dawn until noon.'],
  ['gallery picture plinths', 'Bronze sculptures stand upon them throughout each exhibition.'],
  ['boathouse sliding hatch', 'Rowers push oars and canoes through it onto the slipway.'],
  ['pantry corner dresser', 'Crockery and jam jars fill it right up to the ceiling.'],
  ['lecture hall lectern', 'Speakers rest laptops and notes on it beneath the projector.'],
  ['orchard tool shed', 'Ladders, baskets and a mower spend winter inside.'],
];

/** What suppliers write about. */
export const MATERIALS: Thing[] = [
  ['steamed beech planks', 'These arrive kiln dried, pinkish and planed on both faces.'],
  ['marine birch plywood', 'Its thirteen layers are bonded to survive damp bathrooms.'],
  ['concealed brass hinges', 'They close softly and adjust in three directions.'],
  ['satin spray lacquer', 'It dries within twenty minutes to a hard clear film.'],
  ['foaming resin adhesives', 'They expand into gaps and cure overnight under clamps.'],
  ['smoked walnut veneers', 'Leaves come bookmatched in numbered bundles, paper backed.'],
  ['ceramic belt abrasives', 'Their coarse grit stays sharp on dense tropical species.'],
  ['fire rated fibreboard', 'Its dyed core meets the rules for public corridors.'],
  ['tinted wax polish', 'It buffs by cloth to a mellow antique sheen.'],
  ['carbide router cutters', 'They spin fast and leave crisp mouldings without scorching.'],
  ['toughened glass panes', 'Each is bevelled, stamped and crated upright.'],
  ['spirit wood stains', 'Eight shades can be blended or thinned at will.'],
  ['pressure treated battens', 'They resist rot and beetle when fixed outdoors.'],
  ['powdered grain filler', 'Mixed with water, it levels open pores before painting.'],
  ['telescopic drawer runners', 'Ball bearings let them extend fully under heavy loads.'],
  ['melamine edging tape', 'It comes on long reels, ready for a hot iron.'],
  ['boiled linseed oil', 'It soaks deep into bare timber and darkens slowly.'],
  ['cedar roof shingles', 'They are cleft thin and fade to silver grey.'],
  ['cork acoustic tiles', 'Studios stick them overhead to deaden echoes.'],
  ['stainless coach bolts', 'Domed heads and square necks stop them turning.'],
  ['gel paint stripper', 'It clings to carvings and lifts many coats at once.'],
  ['bamboo worktop slabs', 'Narrow strips are laminated into four metre lengths.'],
  ['silicone glazing sealant', 'Cartridges fit any standard gun and skin over quickly.'],
];

// People word different matters alike and one matter differently, so most of a message says nothing of whose it is.
export const SUBJECTS = [
  '# - *',
  'Following our call: * #',
  '* #, second attempt',
  'Quick note on * (#)',
  'As promised last week: * #',
  '* # - no great hurry',
  'Before the month ends: * #',
];
export const OPENINGS = [
  'I hope that all is well at the workshop.',
  'I tried to ring this morning but the line was busy.',
  'Sorry to add to your pile.',
  'I am not sure who looks after this at your end.',
  'This has been on my list for a fortnight.',
  'A colleague suggested that I write to you.',
  'Forgive the short message, as I am between meetings.',
];
export const CLOSINGS = [
  'Mornings are the best time to catch me.',
  'Any day next week would suit for a word.',
  'Many thanks for passing this along.',
  'I am away on Friday but back after the weekend.',
  'A line by return would be welcome.',
  'Do ring if anything is unclear.',
];
