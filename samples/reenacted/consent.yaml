# Every firm, person and number in this folder is invented.
version: 1
source: reenacted-workflow
organisation: Thistlewick Candles Ltd
grantor: { name: Marigold Thistlewick, capacity: director }
granted: 2026-01-05
uses: [train, evaluate]
