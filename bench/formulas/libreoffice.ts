import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const ALWAYS_RECALCULATE = `<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load"><prop oor:name="OOXMLRecalcMode"><value>0</value></prop></item>
</oor:items>`;

/** For each workbook, the path of an XLSX copy that LibreOffice recalculated. Copies already in `cache` are reused. */
export function recalculatedCopies(files: readonly string[], cache: string): string[] {
  const [inputs, results, profile] = [join(cache, 'in'), join(cache, 'out'), resolve(cache, 'profile')];
  for (const folder of [inputs, join(profile, 'user')]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(profile, 'user', 'registrymodifications.xcu'), ALWAYS_RECALCULATE);
  const convert = (paths: string[], folder: string): void => {
    if (paths.length === 0) return;
    const flags = ['--headless', '--convert-to', 'xlsx', '--outdir', folder];
    execFileSync('soffice', [`-env:UserInstallation=${pathToFileURL(profile)}`, ...flags, ...paths], {
      stdio: 'ignore',
    });
  };
  const books = files.map((file) => {
    const hash = createHash('sha256').update(readFileSync(file)).digest('hex').slice(0, 16);
    const [copy, name] = [join(inputs, hash + extname(file).toLowerCase()), `${hash}.xlsx`];
    copyFileSync(file, copy);
    return { copy, xlsx: join(inputs, name), result: join(results, name) };
  });
  const waiting = books.filter(({ result }) => !existsSync(result));
  // The setting forces a recalculation of XLSX alone, so other formats become XLSX first.
  convert(
    waiting.filter(({ xlsx }) => !existsSync(xlsx)).map(({ copy }) => copy),
    inputs,
  );
  convert(
    waiting.map(({ xlsx }) => xlsx),
    results,
  );
  return books.map(({ result }) => result);
}
