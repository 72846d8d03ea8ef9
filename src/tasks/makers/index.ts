import type { Catalogue } from '../../model/catalogue.js';
import type { Family } from '../family.js';
import { jobFamily, type Maker } from '../jobs/maker.js';
import { audit } from './audit/index.js';
import { chainMaker } from './chain/index.js';
import { continueMaker } from './continue/index.js';
import { nextEdition } from './next-edition.js';
import { rebuild } from './rebuild.js';

const MAKERS: readonly Maker[] = [continueMaker, chainMaker, nextEdition, rebuild, audit];

export function makerFamilies(catalogue: Catalogue): Family[] {
  return MAKERS.map((maker) => jobFamily({ ...maker, make: (context) => maker.make(context, catalogue) }));
}
