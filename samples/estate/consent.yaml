# Every firm, person and number in this folder is invented.
version: 1
source: reenacted-workflow
organisation: Quillmarsh Joinery Ltd
grantor: { name: Edmund Quillmarsh, capacity: director }
granted: 2026-01-05
uses: [train, evaluate, license-corpus]
