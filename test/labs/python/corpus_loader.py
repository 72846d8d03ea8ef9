"""Opens a pack's papers and its corpus with other people's readers, and writes out all that they decode."""

import email
import email.policy
import json
import sys
from pathlib import Path

import datasets
import mlcroissant
import openpyxl
import pypdf


def croissant_records(folder: Path) -> int:
    dataset = mlcroissant.Dataset(folder / "croissant.json")
    return sum(len(list(dataset.records(records.uuid))) for records in dataset.metadata.record_sets)


def pdf_text(file: Path) -> str:
    reader = pypdf.PdfReader(file, strict=True)
    assert not reader.metadata and reader.xmp_metadata is None, f"{file} has metadata"
    return "\n".join(page.extract_text() for page in reader.pages)


def workbook_text(file: Path) -> str:
    lines: list[str] = []
    for saved_results in (False, True):
        for sheet in openpyxl.load_workbook(file, data_only=saved_results):
            lines.append(sheet.title)
            lines += ["\t".join(str(value) for value in row if value is not None) for row in sheet.values]
    return "\n".join(lines)


def mail_text(file: Path, attached: list[Path]) -> str:
    message = email.message_from_bytes(file.read_bytes(), policy=email.policy.strict)
    parts = list(message.iter_attachments())
    for part, own in zip(parts, attached, strict=True):
        assert own.suffix == ".eml" or part.get_payload(decode=True) == own.read_bytes(), own
    names = [part.get_filename() for part in parts]
    return "\n".join([*message.values(), *names, message.get_body().get_content()])


def main(pack: Path, corpus: Path, decoded: Path) -> None:
    rows = datasets.load_dataset(str(corpus))["train"].to_list()
    lines = datasets.load_dataset("json", data_files=str(corpus / "data/*.jsonl"))["train"]
    # The JSON loader turns a column of days into timestamps, unless one is empty.
    assert lines.remove_columns("known_on").to_list() == [
        {column: value for column, value in row.items() if column != "known_on"} for row in rows
    ]
    assert croissant_records(corpus) == len(rows)

    decoded.mkdir()
    (decoded / "rows.json").write_text(json.dumps(rows))
    texts: dict[str, list[str]] = {}
    for row in rows:
        file = corpus / row["file"]
        if file.suffix == ".eml":
            text = mail_text(file, [corpus / other["file"] for other in rows if other["parent"] == row["id"]])
        else:
            text = {".pdf": pdf_text, ".xlsx": workbook_text, ".txt": Path.read_text}[file.suffix](file)
        assert text.strip(), f"{file} is empty"
        texts.setdefault(file.suffix[1:], []).append(text)
    (decoded / "files.json").write_text(json.dumps(texts))
    counts = {extension: len(found) for extension, found in sorted(texts.items())}
    print(json.dumps({"tasks": croissant_records(pack), "documents": len(rows), "files": counts}))


main(*map(Path, sys.argv[1:]))
