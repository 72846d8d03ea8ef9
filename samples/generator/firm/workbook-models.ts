import { sum } from '../../../src/model/collections.js';
import { Random } from '../random.js';
import { pence, sheetOf, worked } from '../render/formula-sheets.js';
import type { Sheet } from '../render/tables.js';

// Each saved value is worked out here in plain arithmetic, so that it is a check on Deskwork's formula engine.

/** A named line of a workbook and its typed figures, by heading. */
export interface Line {
  name: string;
  figures: Record<string, number>;
}

const figure = (line: Line, heading: string): number => line.figures[heading] ?? 0;
const totalOf = (column: string, first: number, values: number[]) =>
  worked(`SUM(${column}${first}:${column}${first + values.length - 1})`, sum(values));

export function priceList(lines: readonly Line[]): Sheet[] {
  const [vat, trade] = [0.2, 0.125];
  const rows = lines.map((line) => {
    const [cost, markup] = [figure(line, 'Cost'), figure(line, 'Markup')];
    const net = pence(cost * (1 + markup));
    return [
      line.name,
      cost,
      markup,
      worked('ROUND(B#*(1+C#),2)', net),
      worked('ROUND(D#*(1+Settings!$B$2),2)', pence(net * (1 + vat))),
      worked('ROUND(D#*(1-Settings!$B$3),2)', pence(net * (1 - trade))),
      worked('D#-B#', net - cost),
      worked('G#/D#', (net - cost) / net),
    ];
  });
  const headings = [
    'Product',
    'Cost',
    'Markup',
    'List price',
    'Price with VAT',
    'Trade price',
    'Profit at list',
    'Margin on list',
  ];
  return [
    sheetOf('Prices', [['Counter price list'], [], headings, ...rows]),
    sheetOf('Settings', [['Settings'], ['VAT rate', vat], ['Trade discount', trade]]),
  ];
}

export function overheadBudget(lines: readonly Line[]): Sheet[] {
  const contingency = 0.075;
  const budgets = lines.map((line) => figure(line, 'Budget'));
  const committed = lines.map((line) => figure(line, 'Committed'));
  const last = lines.length + 4;
  const rows = lines.map((line) => {
    const [budget, spent] = [figure(line, 'Budget'), figure(line, 'Committed')];
    return [
      line.name,
      budget,
      spent,
      worked('B#/12', budget / 12),
      worked('C#/B#', spent / budget),
      worked('MAX(0,C#-B#)', Math.max(0, spent - budget)),
      worked(`B#/$B$${last}`, budget / sum(budgets)),
    ];
  });
  return [
    sheetOf('Overheads', [
      ['Overheads for the year'],
      [],
      [
        'Heading',
        'Budget',
        'Committed',
        'Budget per month',
        'Share used',
        'Overspend',
        'Share of all budgets',
      ],
      ...rows,
      ['Total', totalOf('B', 4, budgets), totalOf('C', 4, committed)],
    ]),
    sheetOf('Summary', [
      ['Contingency rate', contingency],
      [
        'Total budget with contingency',
        worked(`Overheads!B${last}*(1+B1)`, sum(budgets) * (1 + contingency)),
      ],
      [
        'Total budget not yet committed',
        worked(`Overheads!B${last}-Overheads!C${last}`, sum(budgets) - sum(committed)),
      ],
    ]),
  ];
}

export function hireRates(lines: readonly Line[]): Sheet[] {
  const [days, waiver] = [4.5, 0.14];
  const rows = lines.map((line) => {
    const [rate, delivery] = [figure(line, 'Day rate'), figure(line, 'Delivery')];
    const cover = pence(rate * days * waiver);
    return [
      line.name,
      rate,
      delivery,
      worked('B#*$B$2', rate * days),
      worked('ROUND(D#*$B$3,2)', cover),
      worked('C#+D#+E#', delivery + rate * days + cover),
      worked('F#/7', (delivery + rate * days + cover) / 7),
    ];
  });
  const headings = [
    'Equipment',
    'Day rate',
    'Delivery',
    'Week rate',
    'Damage waiver',
    'First week in all',
    'First week per calendar day',
  ];
  const settings = [
    ['Days charged for a week', days],
    ['Waiver on the week rate', waiver],
  ];
  return [sheetOf('Recharges', [['Site equipment recharges'], ...settings, [], headings, ...rows])];
}

const MATERIALS = ['Oak', 'Ash', 'Tulipwood', 'Birch ply', 'Walnut veneer', 'Lacquer', 'Fixings'];
const PARTS = ['Strings', 'Treads', 'Risers', 'Handrail', 'Spindles', 'Newels', 'Landing', 'Trim', 'Finish'];

export function jobCosting(): Sheet[] {
  const random = new Random('job costing');
  const rates = MATERIALS.map((name) => ({
    name,
    price: random.int(900, 8800) / 100,
    waste: random.int(4, 22) / 100,
  }));
  const [hourly, overhead, markup] = [38.5, 0.18, 0.27];
  const parts = PARTS.map((name, at) => {
    const { name: material, price, waste } = rates[(at * 3) % rates.length] ?? random.pick(rates);
    const [quantity, hours] = [random.int(2, 40), random.int(6, 70) / 4];
    return { name, material, price, waste, quantity, hours, cost: quantity * price * (1 + waste) };
  });
  const direct = sum(parts.map(({ cost, hours }) => cost + hours * hourly));
  return [
    sheetOf('Costing', [
      ['Job costing: staircase'],
      [],
      [
        'Part',
        'Material',
        'Units',
        'Hours',
        'Unit price',
        'Waste allowance',
        'Materials with waste',
        'Labour',
        'Part cost',
      ],
      ...parts.map(({ name, material, price, waste, quantity, hours, cost }) => [
        name,
        material,
        quantity,
        hours,
        worked('VLOOKUP(B#,Rates!$A$2:$C$8,2,FALSE)', price),
        worked('VLOOKUP(B#,Rates!$A$2:$C$8,3,FALSE)', waste),
        worked('C#*E#*(1+F#)', cost),
        worked('D#*Rates!$B$10', hours * hourly),
        worked('G#+H#', cost + hours * hourly),
      ]),
      [],
      ['Direct cost of all parts', worked('SUM(I4:I12)', direct)],
      ['Cost with overhead', worked('B14*(1+Rates!B11)', direct * (1 + overhead))],
      ['Price with markup', worked('B15*(1+Rates!B12)', direct * (1 + overhead) * (1 + markup))],
    ]),
    sheetOf('Rates', [
      ['Material', 'Unit price', 'Waste allowance'],
      ...rates.map(({ name, price, waste }) => [name, price, waste]),
      [],
      ['Labour per hour', hourly],
      ['Overhead', overhead],
      ['Markup', markup],
    ]),
  ];
}

const FINISHES = ['Primed', 'Oiled', 'Sprayed'];

export function doorEstimate(): Sheet[] {
  const random = new Random('door estimate');
  const [bulkFrom, discount] = [6, 0.085];
  const finishes = FINISHES.map((name) => ({ name, rate: random.int(9000, 21_000) / 100 }));
  const doors = ['Hall', 'Kitchen', 'Study', 'Bedrooms', 'Bathrooms', 'Cupboards', 'Cellar', 'Loft'].map(
    (room, at) => {
      const { name: finish, rate } = finishes[at % finishes.length] ?? random.pick(finishes);
      const [width, height, count] = [
        random.int(610, 926),
        random.int(1800, 2200),
        [2, 1, 7, 6, 3, 9, 5, 4][at] ?? 1,
      ];
      const area = (width * height) / 1e6;
      const value = area * count * rate;
      return {
        room,
        finish,
        rate,
        width,
        height,
        count,
        area,
        value,
        off: count >= bulkFrom ? value * discount : 0,
      };
    },
  );
  const netOf = (finish: string): number =>
    sum(doors.filter((door) => door.finish === finish).map(({ value, off }) => value - off));
  return [
    sheetOf('Doors', [
      ['Door schedule and estimate'],
      [],
      [
        'Room',
        'Finish',
        'Width mm',
        'Height mm',
        'Doors',
        'Square metres each',
        'Rate',
        'Before discount',
        'Bulk discount',
        'After discount',
      ],
      ...doors.map(({ room, finish, rate, width, height, count, area, value, off }) => [
        room,
        finish,
        width,
        height,
        count,
        worked('C#*D#/1000000', area),
        worked('INDEX(Terms!$B$2:$B$4,MATCH(B#,Terms!$A$2:$A$4,0))', rate),
        worked('E#*F#*G#', value),
        worked('IF(E#>=Terms!$B$6,H#*Terms!$B$7,0)', off),
        worked('H#-I#', value - off),
      ]),
    ]),
    sheetOf('Terms', [
      ['Finish', 'Rate per square metre', 'Estimate after discount', 'Lines'],
      ...finishes.map(({ name, rate }) => [
        name,
        rate,
        worked('SUMIF(Doors!$B$4:$B$11,A#,Doors!$J$4:$J$11)', netOf(name)),
        worked('COUNTIF(Doors!$B$4:$B$11,A#)', doors.filter(({ finish }) => finish === name).length),
      ]),
      [],
      ['Bulk discount starts at this many doors', bulkFrom],
      ['Bulk discount', discount],
    ]),
  ];
}
