import { expect, test } from 'vitest';
import { benchFiles, procedureFiles, read, rigOf, runOn } from './rig.js';

const device = { driver: 'sim' };
const flaky = { p: { value: 1, fault: { type: 'timeout', times: 1 } } };

test('an error and then a pass is a pass only with declared retries, and both attempts are kept', async () => {
  expect((await runOn({ device, bindings: flaky }, [read('p')])).outcome).toBe('error');
  const run = await runOn({ device, bindings: flaky }, { steps: [read('p')], retries: 2 });
  expect(run).toMatchObject({ outcome: 'passed', cases: [{ attempts: 2 }] });
  expect(run.record.procedures[0].cases.map(({ outcome }) => outcome)).toEqual(['error', 'passed']);
});

test('a read polls until its criteria hold or its time is up', async () => {
  const polled = (within) =>
    runOn({ device, bindings: { p: { values: [0, 1, 2, 3] } } }, [read('p', { min: 3, within, every: '10 ms' })]);
  expect(await polled('1 s')).toMatchObject({ outcome: 'passed', values: [0, 1, 2, 3] });
  expect(await polled('20 ms')).toMatchObject({ outcome: 'failed', values: [0, 1, 2] });
});

test('a run stops on its first failure, or takes cases by name or tag and is then partial', async () => {
  const cases = [{ steps: [read('p', { min: 2 }), read('p')] }, { steps: [read('p')], tags: ['quick'] }];
  const rig = rigOf({ ...benchFiles({ device, bindings: { p: { value: 1 } } }), ...procedureFiles(...cases) });
  expect(await rig.run()).toMatchObject({ outcomes: ['failed', 'passed'], partial: false });
  expect(await rig.run({ stop_on_failure: true })).toMatchObject({ outcomes: ['failed', 'skipped'], values: [1] });
  expect(await rig.run({ tags: ['quick'] })).toMatchObject({ outcomes: ['passed'], partial: true });
  expect(await rig.run({ cases: [{ procedure: 'Test', name: 'Case 1' }] })).toMatchObject({
    outcomes: ['failed'],
    partial: true,
  });
  await expect(rig.run({ tags: ['none'] })).rejects.toThrow('Nothing would be checked');
});
