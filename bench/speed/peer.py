"""Reads PDFs with MarkItDown and anonymises them with Presidio, both with their defaults.

Usage: peer.py JOBS, with a JSON list of paths on stdin.
"""

import json
import logging
import multiprocessing
import sys

import tldextract
from markitdown import MarkItDown
from presidio_analyzer import AnalyzerEngine
from presidio_anonymizer import AnonymizerEngine

# Presidio's e-mail check would otherwise try to download the public suffix list.
tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
logging.disable(logging.WARNING)

# Presidio's time grows faster than a text's length, so it gets pieces, which can only flatter its speed.
PIECE = 10_000

reader = MarkItDown()
analyzer = AnalyzerEngine()
anonymizer = AnonymizerEngine()


def anonymise(path: str) -> int:
    text = reader.convert(path).text_content
    for start in range(0, len(text), PIECE):
        piece = text[start : start + PIECE]
        anonymizer.anonymize(piece, analyzer.analyze(piece, language="en"))
    return len(text)


def main() -> None:
    paths: list[str] = json.load(sys.stdin)
    # Forked after a first call, the processes share one loading of the model and of the patterns.
    analyzer.analyze("Loaded once.", language="en")
    pool = multiprocessing.get_context("fork").Pool(int(sys.argv[1]))
    lengths = pool.map(anonymise, paths, chunksize=1)
    pool.close()
    pool.join()
    if sum(lengths) == 0:
        sys.exit("MarkItDown found no text. Install it as markitdown[pdf].")


if __name__ == "__main__":
    main()
