import { expect, it } from 'vitest';
import type { ContractRecord } from '../../../../../src/domains/books/records.js';
import { plain, printed, read, recordOf } from './build.js';

const CLAUSES = `\n\n1. ${'The supplier keeps the machines in good order and mends each fault within two working days. '.repeat(4)}`;

it.each([
  [
    'in one sentence',
    `SERVICE AGREEMENT\nThis Agreement is made on the 3rd day of March 2024 between Pellow Print Ltd, a company registered in England and Wales, and Brindle Tool Supply, Inc. (the "Customer").${CLAUSES}\n2. The term commences on 1 April 2024 and expires on 31 March 2026.`,
    {
      parties: ['Pellow Print Ltd', 'Brindle Tool Supply, Inc.'],
      date: '2024-03-03',
      starts: '2024-04-01',
      ends: '2026-03-31',
    },
  ],
  [
    'in a numbered list',
    `LEASE\nDated 5 May 2023\nPARTIES\n(1) NORTHMERE ESTATES LIMITED of 1 Quay Road (Landlord)\n(2) Tilda Marsh of 4 Elm Road (Tenant)${CLAUSES}`,
    { parties: ['NORTHMERE ESTATES LIMITED', 'Tilda Marsh'], date: '2023-05-05' },
  ],
  [
    'in German',
    `Wartungsvertrag\nzwischen\nTannwald Bürobedarf GmbH, Lindenweg 4\nund\nKessler & Mohn KG, Hafenstraße 18${CLAUSES}\nDer Vertrag beginnt am 01.04.2024 und endet am 31.03.2025.`,
    { parties: ['Tannwald Bürobedarf GmbH', 'Kessler & Mohn KG'], starts: '2024-04-01', ends: '2025-03-31' },
  ],
  [
    'in French',
    `Contrat de maintenance\nEntre les soussignés :\nLa société Lumiverte SAS, dont le siège est à Lorient,\nEt\nAteliers Morvanne, 3 rue des Tilleuls${CLAUSES}\nLe contrat prend effet le 1er mars 2024.\nFait à Nantes, le 12 février 2024`,
    { parties: ['Lumiverte SAS', 'Ateliers Morvanne'], date: '2024-02-12', starts: '2024-03-01' },
  ],
])('reads parties and dates %s', (_, text, expected) => {
  expect(recordOf(plain(text))).toMatchObject({ type: 'contract', ...expected });
});

it('places a party on its page', () => {
  const text = `SUPPLY AGREEMENT\nbetween Pellow Print Ltd and Harrowgate Ltd${CLAUSES}`;
  expect((read(printed(text)).records[0] as ContractRecord).parties[0]).toMatchObject({
    page: 1,
    box: { x: 48, width: 96 },
  });
});

it('does not take a letter about a contract for one', () => {
  expect(
    read(plain(`Dear Ms Marsh,\nWe agree that the contract between us should be renewed.${CLAUSES}`)).kind,
  ).toBe('other');
});
