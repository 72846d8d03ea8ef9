import { countrySpecs } from 'ibantools';
import type { euVat, stdnum } from 'stdnum';
import { lazy, requirePackage } from '../words/package-data.js';

// The whole library takes half a second to load, so it waits for a number of another European country.
const library = lazy((): { euVat: typeof euVat } => requirePackage('stdnum'));

export function compact(identifier: string): string {
  return identifier.replace(/[^A-Za-z\d]/g, '').toUpperCase();
}

export function passesLuhn(digits: string): boolean {
  const total = [...digits].reverse().reduce((sum, digit, place) => {
    const value = Number(digit) * (place % 2 ? 2 : 1);
    return sum + (value > 9 ? value - 9 : value);
  }, 0);
  return total % 10 === 0;
}

export type Check = (compacted: string) => boolean;

function national(country: string, name: string): Check {
  const scheme = lazy((): (typeof stdnum)[string][string] =>
    requirePackage(`stdnum/lib/cjs/${country.toLowerCase()}/${name}.js`),
  );
  return (value) => scheme().validate(value).isValid;
}

const isBritishVat = national('GB', 'vat');
const COMMON_VAT: Partial<Record<string, Check>> = {
  GB: isBritishVat,
  FR: national('FR', 'tva'),
  DE: national('DE', 'vat'),
};

export const isVatNumber: Check = (value) => {
  const country = value.slice(0, 2);
  const common = COMMON_VAT[country];
  if (common) return common(value);
  if (!countrySpecs[country]?.SEPA) return false;
  return library().euVat[country]?.some((scheme) => scheme.validate(value).isValid) === true;
};
export const isSiren = national('FR', 'siren');
export const isSiret = national('FR', 'siret');
export const isFrenchSocialNumber = national('FR', 'nir');
export const isGermanTaxId = national('DE', 'idnr');
const isNino = national('GB', 'nino');
const isSsn = national('US', 'ssn');

/** The schemes that a tax or identity number may follow. Its surrogate passes the first that it passes. */
export const NUMBER_CHECKS: Check[] = [
  isVatNumber,
  isSiret,
  isSiren,
  isFrenchSocialNumber,
  isBritishVat,
  national('GB', 'utr'),
  isGermanTaxId,
  national('DE', 'svnr'),
  isNino,
  isSsn,
];
