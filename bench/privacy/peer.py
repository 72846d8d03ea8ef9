"""Runs Presidio's default analyzer over lists of texts: JSON on stdin, JSON on stdout."""

import json
import sys
import time

import tldextract
from presidio_analyzer import AnalyzerEngine
from presidio_analyzer.nlp_engine import NlpEngineProvider

# Presidio's e-mail check would otherwise try to download the public suffix list.
tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)

# Presidio leaves dates as findings and organisations out. Deskwork keeps dates and replaces
# organisations, so the peer is asked for the same.
KEPT = {"DATE_TIME"}

# Presidio's time grows faster than a text's length, and it does not finish 1 MB in five CPU-minutes.
# It gets such a text in pieces, which can only flatter its speed.
LONGEST_WHOLE = 500_000
PIECE = 10_000


def create_analyzer() -> AnalyzerEngine:
    engine = NlpEngineProvider().create_engine()
    ignored = engine.ner_model_configuration.labels_to_ignore
    engine.ner_model_configuration.labels_to_ignore = [
        label for label in ignored if label not in ("ORG", "ORGANIZATION")
    ]
    return AnalyzerEngine(nlp_engine=engine)


def utf16_offsets(text: str) -> list[int]:
    offsets = [0]
    for character in text:
        offsets.append(offsets[-1] + (2 if ord(character) > 0xFFFF else 1))
    return offsets


def analyze(analyzer: AnalyzerEngine, text: str) -> list[tuple[int, int]]:
    step = PIECE if len(text) > LONGEST_WHOLE else LONGEST_WHOLE
    return [
        (start + found.start, start + found.end)
        for start in range(0, len(text), step)
        for found in analyzer.analyze(text[start : start + step], language="en")
        if found.entity_type not in KEPT
    ]


def detect(analyzer: AnalyzerEngine, texts: list[str]) -> dict[str, object]:
    started = time.process_time()
    results = [analyze(analyzer, text) for text in texts]
    seconds = time.process_time() - started
    findings = []
    for text, found in zip(texts, results, strict=True):
        offsets = utf16_offsets(text)
        findings.append([{"start": offsets[start], "end": offsets[end]} for start, end in found])
    return {"findings": findings, "cpuSeconds": seconds}


def main() -> None:
    analyzer = create_analyzer()
    analyzer.analyze("Loading is not timed.", language="en")
    json.dump([detect(analyzer, texts) for texts in json.load(sys.stdin)], sys.stdout)


if __name__ == "__main__":
    main()
