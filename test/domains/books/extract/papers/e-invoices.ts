const ublParty = (role: string, name: string): string =>
  `<cac:${role}><cac:Party><cac:PartyName><cbc:Name>${name}</cbc:Name></cac:PartyName></cac:Party></cac:${role}>`;
const PARTIES =
  ublParty('AccountingSupplierParty', 'Pellow &amp; Sons Ltd') +
  ublParty('AccountingCustomerParty', 'Harrowgate Ltd');

export const UBL = `<?xml version="1.0"?><!-- <Order> -->
<Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
<cbc:ID> A-17 </cbc:ID><cbc:IssueDate>2024-03-14</cbc:IssueDate><cbc:InvoiceTypeCode>380</cbc:InvoiceTypeCode>
<cbc:Note/><cbc:DocumentCurrencyCode>GBP</cbc:DocumentCurrencyCode>
<cac:OrderReference><cbc:ID>PO-9</cbc:ID></cac:OrderReference>${PARTIES}
<cac:TaxTotal><cbc:TaxAmount currencyID="GBP">20</cbc:TaxAmount><cac:TaxSubtotal>
<cbc:TaxableAmount currencyID="GBP">100</cbc:TaxableAmount><cbc:TaxAmount currencyID="GBP">20</cbc:TaxAmount>
<cac:TaxCategory><cbc:Percent>20</cbc:Percent></cac:TaxCategory></cac:TaxSubtotal></cac:TaxTotal>
<cac:TaxTotal><cbc:TaxAmount currencyID="EUR">23.40</cbc:TaxAmount></cac:TaxTotal>
<cac:LegalMonetaryTotal><cbc:TaxExclusiveAmount currencyID="GBP">100.00</cbc:TaxExclusiveAmount>
<cbc:TaxInclusiveAmount currencyID="GBP">120.00</cbc:TaxInclusiveAmount>
<cbc:PayableAmount currencyID="GBP">70.00</cbc:PayableAmount></cac:LegalMonetaryTotal>
<cac:InvoiceLine><cbc:InvoicedQuantity>4</cbc:InvoicedQuantity>
<cbc:LineExtensionAmount currencyID="GBP">100</cbc:LineExtensionAmount>
<cac:Item><cbc:Name><![CDATA[Menus]]></cbc:Name></cac:Item></cac:InvoiceLine></Invoice>`;

export const UBL_REMITTANCE = `<RemittanceAdvice><cbc:ID>RA-1</cbc:ID><cbc:IssueDate>2024-04-30</cbc:IssueDate>
<cbc:TotalPaymentAmount currencyID="GBP">100.00</cbc:TotalPaymentAmount>${PARTIES}
<cac:RemittanceAdviceLine><cbc:DebitLineAmount currencyID="GBP">120.00</cbc:DebitLineAmount><cac:BillingReference>
<cac:InvoiceDocumentReference><cbc:ID>A-17</cbc:ID></cac:InvoiceDocumentReference></cac:BillingReference>
</cac:RemittanceAdviceLine>
<cac:RemittanceAdviceLine><cbc:CreditLineAmount currencyID="GBP">20.00</cbc:CreditLineAmount><cac:BillingReference>
<cac:CreditNoteDocumentReference><cbc:ID>CN-3</cbc:ID></cac:CreditNoteDocumentReference></cac:BillingReference>
</cac:RemittanceAdviceLine></RemittanceAdvice>`;

export const CII = `<rsm:CrossIndustryInvoice><rsm:ExchangedDocument><ram:ID>A-17</ram:ID><ram:TypeCode>380</ram:TypeCode>
<ram:IssueDateTime><udt:DateTimeString format="102">20240314</udt:DateTimeString></ram:IssueDateTime>
</rsm:ExchangedDocument><rsm:SupplyChainTradeTransaction><ram:ApplicableHeaderTradeAgreement>
<ram:SellerTradeParty><ram:Name>Pellow Print Ltd</ram:Name></ram:SellerTradeParty>
<ram:BuyerTradeParty><ram:Name>Harrowgate Ltd</ram:Name></ram:BuyerTradeParty></ram:ApplicableHeaderTradeAgreement>
<ram:ApplicableHeaderTradeSettlement><ram:InvoiceCurrencyCode>GBP</ram:InvoiceCurrencyCode>
<ram:SpecifiedTradeSettlementHeaderMonetarySummation><ram:TaxBasisTotalAmount>100.00</ram:TaxBasisTotalAmount>
<ram:TaxTotalAmount currencyID="GBP">20.00</ram:TaxTotalAmount><ram:GrandTotalAmount>120.00</ram:GrandTotalAmount>
</ram:SpecifiedTradeSettlementHeaderMonetarySummation></ram:ApplicableHeaderTradeSettlement>
</rsm:SupplyChainTradeTransaction></rsm:CrossIndustryInvoice>`;

export const ZUGFERD_1 = CII.replaceAll('CrossIndustryInvoice', 'CrossIndustryDocument')
  .replaceAll(':ExchangedDocument', ':HeaderExchangedDocument')
  .replaceAll(':SupplyChain', ':SpecifiedSupplyChain')
  .replaceAll('ApplicableHeader', 'ApplicableSupplyChain')
  .replaceAll('HeaderMonetary', 'Monetary');

const body = (
  type: string,
  number: string,
): string => `<FatturaElettronicaBody><DatiGenerali><DatiGeneraliDocumento>
<TipoDocumento>${type}</TipoDocumento><Divisa>EUR</Divisa><Data>2024-01-09</Data><Numero>${number}</Numero>
</DatiGeneraliDocumento></DatiGenerali><DatiBeniServizi><DatiRiepilogo><AliquotaIVA>22.00</AliquotaIVA>
<ImponibileImporto>200.00</ImponibileImporto><Imposta>44.00</Imposta></DatiRiepilogo></DatiBeniServizi>
</FatturaElettronicaBody>`;

export const FATTURA = `<p:FatturaElettronica><FatturaElettronicaHeader><CedentePrestatore><DatiAnagrafici><Anagrafica>
<Denominazione>Belmonte Srl</Denominazione></Anagrafica></DatiAnagrafici></CedentePrestatore>
</FatturaElettronicaHeader>${body('TD01', '45')}${body('TD04', '46')}</p:FatturaElettronica>`;
