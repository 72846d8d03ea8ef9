import { RightsError } from '../../model/errors.js';
import type { Environment } from '../../runtime/environment.js';
import { readManifest, type Terms } from '../manifest.js';
import { openPack, today } from '../open.js';

export function assertUnexpired({ expires }: Pick<Terms, 'expires'>): void {
  if (expires && expires < today())
    throw new RightsError(`The right to use this pack ended on ${expires}. Ask its supplier for a new one.`);
}

/** A server can run for weeks, so it also stops starting episodes once the pack's last day is over. */
export function openUntilExpiry(...[pack, options]: Parameters<typeof openPack>): Environment {
  const environment = openPack(pack, options);
  const manifest = readManifest(pack);
  return {
    ...environment,
    start(...args) {
      assertUnexpired(manifest);
      return environment.start(...args);
    },
  };
}
