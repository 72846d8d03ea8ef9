"""Opens every table in a folder and saves it again, as an agent would with one program."""

import csv
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
import pandas


def with_openpyxl(files: list[Path]) -> None:
    for file in files:
        if file.suffix == ".xlsx":
            openpyxl.load_workbook(file).save(file)
            continue
        with file.open(newline="", encoding="utf-8") as lines:
            rows = list(csv.reader(lines))
        with file.open("w", newline="", encoding="utf-8-sig") as lines:
            csv.writer(lines, delimiter=";", quoting=csv.QUOTE_ALL).writerows([rows[0], *reversed(rows[1:])])


def with_pandas(files: list[Path]) -> None:
    for file in files:
        if file.suffix == ".csv":
            pandas.read_csv(file).to_csv(file)
            continue
        sheets = pandas.read_excel(file, sheet_name=None)
        # Without the option, pandas would itself turn a text that begins with = into a formula.
        options = {"options": {"strings_to_formulas": False, "strings_to_urls": False}}
        with pandas.ExcelWriter(file, engine="xlsxwriter", engine_kwargs=options) as workbook:
            for name, sheet in sheets.items():
                sheet.to_excel(workbook, sheet_name=name, index=len(sheets) == 1)


def with_libreoffice(files: list[Path]) -> None:
    with TemporaryDirectory() as scratch:
        for suffix, target, more in [
            (".xlsx", "xlsx", []),
            (".csv", "csv:Text - txt - csv (StarCalc):44,34,76", ["--infilter=CSV:44,34,76"]),
        ]:
            own = {f"{at}{suffix}": file for at, file in enumerate(files) if file.suffix == suffix}
            copies = [shutil.copy(file, Path(scratch, name)) for name, file in own.items()]
            profile = f"-env:UserInstallation=file://{scratch}/profile"
            command = ["soffice", profile, "--headless", *more, "--convert-to", target, "--outdir", "saved"]
            if copies:
                subprocess.run([*command, *copies], cwd=scratch, check=True, capture_output=True)
            for name, file in own.items():
                shutil.copy(Path(scratch, "saved", name), file)


program, *folders = sys.argv[1:]
tables = [file for folder in folders for file in Path(folder).rglob("*") if file.suffix in (".xlsx", ".csv")]
globals()[f"with_{program}"](tables)
print(len(tables))
