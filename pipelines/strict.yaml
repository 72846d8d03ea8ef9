# For when a miss costs more than a lost document.
version: 1
heldOutShare: 0.2
ocr:
  engine: tesseract
# A name that OCR garbled cannot be found again, so a document that was only partly read is withheld.
withholdPartial: true
# A model looks for names beside the rules. It needs one more package: see docs/name-model.md.
nameModel: dslim/bert-base-NER
# Only families that a person has signed off in `deskwork review` are delivered.
requireSignOff: true
