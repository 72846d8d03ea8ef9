// Fictional papers in layouts that firms commonly use, each with the values that a clerk would key.
export const LAYOUTS: [name: string, text: string, expected: Record<string, unknown>][] = [
  [
    'a British invoice with labels over their values',
    `TAX INVOICE                    Invoice Date        Pellow Print Limited
                               3 Apr 2024          9 Mill Lane
Harrowgate Bakers Ltd                              Wexbury
12 High Street                 Invoice Number      WX1 2AB
Fenwick                        INV-0457
FN2 4DD
                               VAT Number
                               123456789

Description          Quantity    Unit Price    VAT     Amount GBP
Menus, folded          200.00          0.45    20%          90.00
Delivery                 1.00         12.00    20%          12.00
                                          Subtotal         102.00
                                     TOTAL VAT 20%          20.40
                                         TOTAL GBP         122.40
                                  Less Amount Paid          50.00
                                        AMOUNT DUE          72.40
Due Date: 3 May 2024
Registered Office: 9 Mill Lane, Wexbury. accounts@pellowprint.example`,
    {
      type: 'invoice',
      number: 'INV-0457',
      date: '2024-04-03',
      due: '2024-05-03',
      seller: 'Pellow Print Limited',
      buyer: 'Harrowgate Bakers Ltd',
      subtotal: '102.00!',
      tax: '20.40!',
      total: '122.40!',
      payable: '72.40!',
      lines: [
        {
          description: 'Menus, folded',
          quantity: '200.00',
          unitPrice: '0.45',
          taxRate: '20',
          amount: '90.00!',
        },
        { description: 'Delivery' },
      ],
    },
  ],
  [
    'an American invoice with a row of references, shipping and sales tax',
    `Brindle Tool Supply, Inc.                                     Invoice
400 Foundry Ave
Dayton, OH 45402                                  Date          Invoice #
                                                  03/04/2024    10442

Bill To                          Ship To
Oakhollow Cabinets LLC           Oakhollow Warehouse
18 Pine St                       2 Depot Rd
Akron, OH 44301                  Akron, OH 44302

P.O. Number     Terms      Due Date      Ship Date
7781            Net 30     04/03/2024    03/05/2024

Qty    Item Code    Description        Price Each      Amount
  12   RB-14        Router bit              18.50      222.00
   2   CL-9         Clamp set            1,040.00    2,080.00
                                   Subtotal         $2,302.00
                                   Discount (5%)     -$115.10
                                   Shipping            $25.00
                                   Sales Tax (7.5%)   $164.02
                                   Total            $2,375.92
                                   Payments/Credits     $0.00
                                   Balance Due      $2,375.92`,
    {
      number: '10442',
      date: '2024-03-04',
      due: '2024-04-03',
      seller: 'Brindle Tool Supply, Inc.',
      buyer: 'Oakhollow Cabinets LLC',
      orderNumber: '7781',
      tax: '164.02!',
      total: '2375.92!',
      lines: [{ code: 'RB-14', quantity: '12' }, { amount: '2080.00!' }],
    },
  ],
  [
    'a German invoice with a sender line, two rates and a cash discount',
    `Tannwald Bürobedarf GmbH · Lindenweg 4 · 79100 Freistadt

Kessler & Mohn KG                         Rechnungs-Nr.:   2024-0311
Frau Ida Mohn                             Kunden-Nr.:      5512
Hafenstraße 18                            Lieferdatum:     01.03.2024
20457 Nordhafen                           Datum:           04.03.2024

Rechnung
Ihre Bestellung Nr. B-778 vom 20.02.2024

Pos.  Bezeichnung         Menge   Einzelpreis   Gesamtpreis
1     Schreibtisch            2      640,00 €    1.280,00 €
2     Fachbuch                3       30,00 €       90,00 €
                       Summe netto               1.370,00 €
                       zzgl. 19 % MwSt.            243,20 €
                       zzgl. 7 % MwSt.               6,30 €
                       Gesamtbetrag              1.619,50 €
Zahlbar bis 03.04.2024. Bei Zahlung bis 14.03.2024 abzüglich 2 % Skonto: 1.587,11 €
Volksbank Freistadt AG    IBAN DE00 0000 0000 0000 0000 00`,
    {
      number: '2024-0311',
      date: '2024-03-04',
      due: '2024-04-03',
      seller: 'Tannwald Bürobedarf GmbH',
      buyer: 'Kessler & Mohn KG',
      orderNumber: 'B-778',
      subtotal: '1370.00!',
      tax: '249.50!',
      total: '1619.50!',
      taxes: [
        { rate: '19', amount: '243.20!' },
        { rate: '7', amount: '6.30!' },
      ],
    },
  ],
  [
    'a French invoice with totals side by side and a deposit',
    `Ateliers Morvanne
3 rue des Tilleuls                        SAS Lumiverte
44000 Nantes                              27 avenue du Port
Tél. 01 99 00 12 34                       56100 Lorient

FACTURE N° F2024-018 du 05/02/2024

Désignation            Qté     PU HT      Montant HT
Pose de parquet         30     45,00        1 350,00

Total HT      TVA 20 %     Total TTC     Acompte      Net à payer
1 350,00        270,00      1 620,00      500,00       1 120,00 €

Date d'échéance : 06/03/2024
Indemnité forfaitaire pour frais de recouvrement : 40,00 €
SARL au capital de 10 000,00 €`,
    {
      number: 'F2024-018',
      date: '2024-02-05',
      due: '2024-03-06',
      seller: 'Ateliers Morvanne',
      buyer: 'SAS Lumiverte',
      subtotal: '1350.00!',
      tax: '270.00!',
      total: '1620.00!',
      payable: '1120.00!',
    },
  ],
  [
    'a Dutch invoice',
    `Van Dorsel Fietsen B.V.
Molenstraat 5                       Aan:
3511 AB Utrecht                     Bakkerij Zonhof
                                    Kerkplein 2
Factuur                             3512 CD Utrecht
Factuurnummer     Factuurdatum     Vervaldatum
20240077          02-05-2024       16-05-2024

Omschrijving        Aantal     Prijs      Bedrag
Bakfiets                 1   € 900,00   € 900,00
             Totaal excl. btw           € 900,00
             Btw 21%                    € 189,00
             Te betalen               € 1.089,00`,
    {
      number: '20240077',
      date: '2024-05-02',
      due: '2024-05-16',
      seller: 'Van Dorsel Fietsen B.V.',
      buyer: 'Bakkerij Zonhof',
      total: '1089.00!',
    },
  ],
  [
    'a Spanish invoice with tax withheld',
    `Estudio Almendral S.L.
Calle Mayor 8
28013 Madrid
Factura nº: A/112          Fecha: 07/06/2024
Cliente: Huertas del Sur S.A.
Concepto            Cantidad     Precio     Importe
Diseño de marca            1     800,00      800,00
          Base imponible       800,00 €
          IVA 21%              168,00 €
          Total factura        968,00 €
          IRPF 15%            -120,00 €
          Total a pagar        848,00 €`,
    {
      number: 'A/112',
      date: '2024-06-07',
      seller: 'Estudio Almendral S.L.',
      buyer: 'Huertas del Sur S.A.',
      total: '968.00!',
      payable: '848.00!',
    },
  ],
  [
    'an Italian invoice',
    `Officina Belmonte S.r.l.                 Spett.le
Via Roma 10                              Pastificio Aurelia S.p.A.
40100 Bologna                            Via Verdi 3
                                         43100 Parma
Fattura n. 45/2024 del 09/01/2024
Descrizione          Quantità    Prezzo     Importo
Manutenzione                4     50,00      200,00
          Imponibile           200,00
          IVA 22%               44,00
          Totale documento   € 244,00`,
    {
      number: '45/2024',
      date: '2024-01-09',
      seller: 'Officina Belmonte S.r.l.',
      buyer: 'Pastificio Aurelia S.p.A.',
      total: '244.00!',
    },
  ],
  [
    'a subscription invoice with the amount on top',
    `Invoice
Invoice number   8C1F22A0-0007
Date of issue    January 9, 2024
Date due         January 23, 2024

Cloudmere, Inc.                      Bill to
55 Harbor Street                     Tilda Marsh
Portland, OR 97201                   4 Elm Road
support@cloudmere.example            Salem, OR 97301

$48.00 USD due January 23, 2024

Description         Qty     Unit price     Amount
Team plan             4         $12.00     $48.00
Jan 9 - Feb 9, 2024
                         Subtotal          $48.00
                         Total             $48.00
                         Amount due        $48.00 USD`,
    {
      number: '8C1F22A0-0007',
      date: '2024-01-09',
      due: '2024-01-23',
      seller: 'Cloudmere, Inc.',
      buyer: 'Tilda Marsh',
      total: '48.00!',
    },
  ],
  [
    'a utility bill that brings a balance forward',
    `Northmere Water plc
PO Box 12, Wexbury, WX1 9ZZ
Your water bill
Bill number: 700123        Bill date: 02/09/2024
Previous balance           £80.00
Payments received         -£50.00
Current charges            £64.20
Total amount due           £94.20`,
    {
      number: '700123',
      date: '2024-09-02',
      seller: 'Northmere Water plc',
      total: '64.20!',
      payable: '94.20!',
    },
  ],
  [
    'a hotel bill that is paid in full',
    `Hotel Marisol Ltd
1 Quay Road, Fenwick, FN1 1AA
INVOICE
Invoice No.: 55102             Arrival: 10/06/2024
Date: 12/06/2024               Departure: 12/06/2024
Date          Description          Amount
10/06/2024    Room                 120.00
11/06/2024    Room                 120.00
              Total                £240.00
              Visa                -£240.00
              Balance due            £0.00
Includes VAT at 20% of £40.00`,
    { type: 'invoice', number: '55102', date: '2024-06-12', total: '240.00!' },
  ],
  [
    'an Indian invoice with two halves of tax',
    `Kaveri Looms Pvt Ltd
14 Mill Road, Erode 638001
TAX INVOICE
Invoice No: KL/24-25/091        Dated: 05-08-2024
Description      Qty       Rate         Amount
Cotton cloth     500     240.00    1,20,000.00
             Taxable value         1,20,000.00
             CGST 9%                 10,800.00
             SGST 9%                 10,800.00
             Grand Total         ₹ 1,41,600.00`,
    {
      number: 'KL/24-25/091',
      date: '2024-08-05',
      subtotal: '120000.00!',
      tax: '21600.00!',
      total: '141600.00!',
    },
  ],
  [
    'a credit note that cites its invoice',
    `Pellow Print Limited                     CREDIT NOTE
9 Mill Lane, Wexbury, WX1 2AB
Credit to:                        Credit note no:   CN-31
Harrowgate Bakers Ltd             Date:             20/04/2024
                                  Invoice no:       INV-0457
                                  Invoice date:     03/04/2024
Description        Qty     Price     Amount
Menus returned     -40      0.45     -18.00
                    Net              -18.00
                    VAT 20%           -3.60
                    Total credit    -£21.60`,
    { type: 'credit_note', number: 'CN-31', date: '2024-04-20', invoiceNumber: 'INV-0457', total: '-21.60!' },
  ],
  [
    'a purchase order, which its buyer issues',
    `Harrowgate Bakers Ltd                    PURCHASE ORDER
12 High Street, Fenwick, FN2 4DD
                                  PO No:           PO-2210
To:                               Order date:      25/03/2024
Pellow Print Limited              Delivery date:   02/04/2024
9 Mill Lane                       Quote No:        Q-88
Description        Qty     Price     Amount
Menus, folded      200      0.45      90.00
                    Total            £90.00`,
    {
      type: 'order',
      number: 'PO-2210',
      date: '2024-03-25',
      seller: 'Pellow Print Limited',
      buyer: 'Harrowgate Bakers Ltd',
      total: '90.00!',
    },
  ],
  [
    'a delivery note without prices',
    `Tannwald Bürobedarf GmbH
Lindenweg 4
79100 Freistadt
Lieferschein Nr. LS-5520          Datum: 01.03.2024
Bestellnummer: B-778
Bezeichnung           Menge
Schreibtisch              2
Fachbuch                  3`,
    {
      type: 'delivery_note',
      number: 'LS-5520',
      date: '2024-03-01',
      orderNumber: 'B-778',
      lines: [{ description: 'Schreibtisch', quantity: '2' }, { quantity: '3' }],
    },
  ],
  [
    'a pro forma invoice, which is only a quote',
    `Pellow Print Limited
PRO FORMA INVOICE
No: PF-9         Date: 14 March 2024
Valid until: 14 April 2024
Total          £300.00`,
    { type: 'quote', number: 'PF-9', date: '2024-03-14', total: '300.00' },
  ],
  [
    'a remittance with a credit netted off',
    `Harrowgate Bakers Ltd                REMITTANCE ADVICE
12 High Street, Fenwick, FN2 4DD
To: Pellow Print Limited             Payment date: 30/04/2024

Date          Our ref     Invoice no     Type            Amount
03/04/2024    900114      INV-0457       Invoice         122.40
20/04/2024    900131      CN-31          Credit note      21.60
                                         Total paid     £100.80`,
    {
      type: 'remittance',
      date: '2024-04-30',
      payer: 'Harrowgate Bakers Ltd',
      payee: 'Pellow Print Limited',
      total: '100.80!',
      lines: [
        { number: 'INV-0457', amount: '122.40!' },
        { number: 'CN-31', amount: '-21.60!' },
      ],
    },
  ],
  [
    'a till slip headed as an invoice, with rounding',
    `     MERANTI HOME SDN BHD
     8, JALAN CONTOH 2
        TAX INVOICE
05/03/2019 14:02   CASHIER: 2
ITEM        QTY  PRICE   AMOUNT
BROOM         2   6.21    12.42
TOTAL QTY                     2
TOTAL INCL GST            12.42
ROUNDING                  -0.02
TOTAL                     12.40
CASH                      20.00
CHANGE                     7.60
GST SUMMARY    AMOUNT       TAX
SR 6%           11.72      0.70
TOTAL           11.72      0.70`,
    { type: 'receipt', date: '2019-03-05', seller: 'MERANTI HOME SDN BHD', tax: '0.70!', total: '12.40!' },
  ],
  [
    'a German till slip with no heading',
    `     Frischmarkt Erle
     Am Anger 3
     79100 Freistadt
Milch                  1,19 A
Kaffee                 6,49 A
SUMME EUR              7,68
Geg. BAR              10,00
Rückgeld               2,32
MwSt    Netto   Steuer   Brutto
A 7%     7,18     0,50     7,68
06.05.24  09:41  Kasse 2`,
    { type: 'receipt', date: '2024-05-06', seller: 'Frischmarkt Erle', total: '7.68!' },
  ],
  [
    'a restaurant slip with a tip',
    `     The Copper Kettle
     21 Main St
     Salem, OR 97301
Server: Jo        06/07/2024 7:15 PM
2 Soup                 14.00
1 Pie                   6.50
Subtotal               20.50
Tax                     1.64
Total                  22.14
Tip                     4.00
Grand Total           $26.14
VISA                   26.14`,
    { type: 'receipt', date: '2024-06-07', seller: 'The Copper Kettle', total: '26.14!' },
  ],
];
