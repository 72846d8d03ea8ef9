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


def create_analyzer() -> AnalyzerEngine:
    engine = NlpEngineProvider().create_engine()
    ignored = engine.ner_model_configuration.labels_to_ignore
    engine.ner_model_configuration.labels_to_ignore = [
        label for label in ignored if label not in ("ORG", "ORGANIZATION")
    ]
    engine.nlp["en"].max_length = 2_000_000
    return AnalyzerEngine(nlp_engine=engine)


def utf16_offsets(text: str) -> list[int]:
    offsets = [0]
    for character in text:
        offsets.append(offsets[-1] + (2 if ord(character) > 0xFFFF else 1))
    return offsets


def detect(analyzer: AnalyzerEngine, texts: list[str]) -> dict[str, object]:
    started = time.process_time()
    results = [analyzer.analyze(text, language="en") for text in texts]
    seconds = time.process_time() - started
    findings = []
    for text, found in zip(texts, results):
        offsets = utf16_offsets(text)
        findings.append(
            [{"start": offsets[r.start], "end": offsets[r.end]} for r in found if r.entity_type not in KEPT]
        )
    return {"findings": findings, "cpuSeconds": seconds}


def main() -> None:
    analyzer = create_analyzer()
    analyzer.analyze("Loading is not timed.", language="en")
    json.dump([detect(analyzer, texts) for texts in json.load(sys.stdin)], sys.stdout)


if __name__ == "__main__":
    main()
