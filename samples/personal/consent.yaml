version: 1
source: contributed-personal
organisation: Fablewick Paperwork Circle
grantor: { name: Ignatius Pellowmarsh, capacity: coordinator }
granted: 2026-01-15
uses: [train, evaluate]
contributors:
  - { name: Ottoline Varrowgate, folder: Ottoline Varrowgate, granted: 2026-01-10, uses: [train, evaluate] }
  - { name: Barnaby Thistlequoit, folder: Barnaby Thistlequoit, granted: 2026-01-10, uses: [train, evaluate] }
  - { name: Perpetua Mossgarble, folder: Perpetua Mossgarble, granted: 2026-01-10, uses: [train, evaluate], withdrawn: true }
