version: 1
extensions: [./tax-on-invoices.ts]
families: [tax-on-invoices]
