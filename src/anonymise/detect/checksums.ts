import type { stdnum } from 'stdnum';
import { lazy, requirePackage } from '../words/package-data.js';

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

// The whole library takes a third of a second to load, so each scheme is loaded alone.
function national(country: string, name: string): Check {
  const scheme = lazy((): (typeof stdnum)[string][string] =>
    requirePackage(`stdnum/lib/cjs/${country.toLowerCase()}/${name}.js`),
  );
  return (value) => scheme().validate(value).isValid;
}

const isBritishVat = national('GB', 'vat');
const VAT_SCHEMES = `AD/nrt AT/uid BE/vat BG/vat CH/vat CY/vat CZ/dic DE/vat DK/cvr EE/kmkr ES/nif FI/alv FR/tva GB/vat
  GR/vat HR/oib HU/anum IE/vat IT/iva LT/pvm LU/tva LV/pvn MT/vat NL/btw PL/nip PT/nif RO/cif SE/vat SI/ddv SK/dph`;
export const VAT_CHECKS: ReadonlyMap<string, Check> = new Map(
  VAT_SCHEMES.split(/\s+/).map((scheme) => [
    scheme.slice(0, 2),
    national(scheme.slice(0, 2), scheme.slice(3)),
  ]),
);

export const isVatNumber: Check = (value) => VAT_CHECKS.get(value.slice(0, 2))?.(value) === true;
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
