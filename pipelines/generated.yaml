# The default recipe, and also questions generated from the estate's tables: see docs/generators.md.
version: 1
heldOutShare: 0.2
ocr:
  engine: tesseract
# The most tasks that each generator adds to each half.
generate:
  tool-graph: 80
  curiosity: 80
