import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { needSample } from '../support/programs.js';
import { traced } from './support.js';

const featuresIn = (folder) => readdirSync(folder).filter((name) => name.endsWith('.feature'));
const recordsIn = (file) =>
  readFileSync(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

test('each good feature has as many runs as Cucumber has pickles, alone and with all the others', async (context) => {
  const folder = needSample(context, 'gherkin/good');
  const together = traced();
  for (const name of featuresIn(folder)) {
    const [alone, content] = [traced(), readFileSync(join(folder, name))];
    const runs = recordsIn(join(folder, `${name}.pickles.ndjson`)).length;
    for (const bench of [alone, together])
      expect(await bench.importTests(name, content), name).toMatchObject({ runs, updated: 0, unchanged: 0 });
    expect(await alone.errors(), name).toEqual([]);
    expect(await alone.importTests(name, content), name).toMatchObject({
      runs,
      created: 0,
      updated: 0,
      history_id: undefined,
    });
  }
  expect(await together.errors()).toEqual([]);
});

test('each good feature survives an export and a second import', async (context) => {
  const folder = needSample(context, 'gherkin/good');
  const substance = async (bench) =>
    (await bench.cases()).map(({ from, before = [], steps, description, ...rest }) => ({
      ...rest,
      steps: [...before, ...steps],
    }));
  for (const name of featuresIn(folder)) {
    const [first, second] = [traced(), traced()];
    const { procedures } = await first.importTests(name, readFileSync(join(folder, name)));
    for (const procedure of procedures)
      await second.importTests(name, (await first.person('export_gherkin', { procedure, limit: 100_000 })).gherkin);
    expect(await substance(second), name).toEqual(await substance(first));
  }
});

test('each bad feature is refused with the lines that Cucumber names', async (context) => {
  const folder = needSample(context, 'gherkin/bad');
  for (const name of featuresIn(folder)) {
    const { message } = await traced()
      .importTests(name, readFileSync(join(folder, name)))
      .catch((error) => error);
    expect(message, name).toContain(
      `line ${recordsIn(join(folder, `${name}.errors.ndjson`))[0].parseError.source.location.line} `,
    );
  }
});

test.for([
  ['hardware-features/oscc-brake-commands.feature', 4, 11, 0],
  ['hardware-features/pico-dio-pins.feature', 1, 1, 0],
  ['tables/xray-from-testrail.csv', 5, 5, 2],
  ['tables/zephyr-squad-export.xlsx', 3, 3, 0],
  ['tables/ventilator-pressure-tests.csv', 21, 21, 0],
  ['tables/power-supply-plan.csv', 1, 1, 1],
  ['tables/cpu-sleep-verification-plan.xlsx', 7, 7, 3],
  ['tables/rf-gain-limits.csv', 3, 3, 0],
])('%s gives %i cases that can run', async ([path, imported, runs, skipped_total], context) => {
  const [bench, content] = [traced(), readFileSync(needSample(context, path))];
  expect(await bench.importTests(basename(path), content)).toMatchObject({ imported, runs, skipped_total });
  expect(await bench.errors()).toEqual([]);
  expect(await bench.importTests(basename(path), content)).toMatchObject({
    unchanged: imported,
    history_id: undefined,
  });
});

test.for([
  ['doors-capella', 1, 0],
  ['polarion-anonymised', 101, 43],
  ['enterprise-architect', 3, 0],
  ['rmf-tc1000-datatypes', 1, 0],
  ['strictdoc', 18, 10],
])('%s.reqif gives all of its %i objects', async ([name, imported, headings], context) => {
  const content = readFileSync(needSample(context, `reqif/${name}.reqif`));
  expect(await traced().importRequirements(`${name}.reqif`, content)).toMatchObject({
    imported,
    headings,
    skipped: [],
  });
});
