# For documents that people contributed themselves: each folder needs its contributor's own grant.
version: 1
heldOutShare: 0.2
ocr:
  engine: tesseract
requireContributorGrants: true
withholdPartial: true
