# For a company's folder. It needs no model and no network. docs/operators.md explains each key.
version: 1
heldOutShare: 0.2
ocr:
  engine: tesseract
# Every family runs unless `families` lists some, and every limit has a default.
acceptLanguages: []
alwaysReplace: []
neverReplace: []
