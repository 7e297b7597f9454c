import { Model, resolveProcedure, resolverFor } from '@benchchain/chain';
import { checkWorkspace } from '@benchchain/checks';
import { isRefusal } from '@benchchain/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holds } from '../support/property.js';
import { workspace } from './workspace.js';

/** Some collide with what exists, and some need quotes in YAML or backticks in a block file. */
const WORDS = ['alpha', 'beta_2', 'no', 'mode', 'eco', 'größe', 'most', 'x-y', 'code', 'value', 'Modes', 'to'];

const NESTED = {
  'steps/lab/nap.yaml':
    '# Rest.\n- { kind: action, sentence: "it naps for {time}", does: { type: wait, for: "{time}" } }\n',
  'procedures/lab/nap.yaml':
    'name: Nap\ncases:\n- name: Short # flush left\n  steps: [{ action: it naps for 1 s }, { check: power good is signalled }]\n',
};

const parameters = (sentence) => sentence.match(/\{\w+\}( V)?/g) ?? [];
const casesOf = (model) =>
  model.all('procedure').flatMap(({ name: procedure, cases = [] }) => cases.map(({ name }) => ({ procedure, name })));
const fieldsOf = (model) =>
  model
    .all('type')
    .flatMap(({ name, fields }) => Object.entries(fields).map(([field, { values }]) => ({ name, field, values })));

const EDITS = {
  rename_step(model, pick, word) {
    const { sentence } = pick(model.all('step'));
    const reordered = parameters(sentence).reverse().join(` ${word}: `);
    return {
      sentence,
      new_sentence: pick([
        `${word} ${sentence}`,
        `${word} # ${reordered}`,
        sentence.replace(/\{\w/, '{p'),
        sentence.replace(' V', ' mV'),
      ]),
    };
  },
  rename_data_point: (model, pick, new_name) => ({ name: pick(model.all('point')).name, new_name }),
  rename_data_point_value(model, pick, new_value) {
    const { name, values } = model.all('point').find((point) => point.values);
    return { name, value: pick(Object.keys(values)), new_value };
  },
  rename_record_type: (model, pick, new_name) => ({ name: pick(model.all('type')).name, new_name }),
  rename_record_type_field(model, pick, new_field) {
    const { name, field } = pick(fieldsOf(model));
    return { name, field, new_field };
  },
  rename_record_type_value(model, pick, new_value) {
    const { name, field, values } = fieldsOf(model).find((item) => item.values);
    return { name, field, value: pick(Object.keys(values)), new_value };
  },
  update_procedure: (model, pick, new_name) => ({ procedure: pick(model.all('procedure')).name, new_name }),
  update_test_case: (model, pick, new_name) => ({ ...pick(casesOf(model)), new_name }),
  move_test_case: (model, pick) => ({
    ...pick(casesOf(model)),
    to_procedure: pick(model.all('procedure')).name,
    position: pick([1, 2, 9]),
  }),
  move_procedure: (model, pick, folder) => ({ procedure: pick(model.all('procedure')).name, folder }),
  move_step: (model, pick, folder) => ({ sentence: pick(model.all('step')).sentence, folder }),
  rename_folder(model, pick, word) {
    const files = [...model.entries('step'), ...model.entries('procedure')].map(({ file }) => file);
    const path = (pick(files.filter((file) => /\/.*\//.test(file))) ?? '').replace(/\/[^/]*$/, '');
    return { path, new_path: `${path.split('/')[0]}/${word}/moved` };
  },
};

/** What an action does, with each point known by its place in the files and each field by its place in its type. */
function meaningOf(model, action) {
  const points = model.all('point').map(({ name }) => name);
  const position = (path, type) => {
    const fields = (type.of ?? type).fields;
    const [head, ...rest] = path.split(':');
    return [Object.keys(fields).indexOf(head), ...(rest.length > 0 ? position(rest.join(':'), fields[head]) : [])];
  };
  const limits = ({ fields, contains, ...rest } = {}, type) => ({
    ...rest,
    fields: fields && Object.entries(fields).map(([path, bounds]) => [position(path, type), bounds]),
    contains: contains && limits(contains, type),
  });
  if (action.type === 'ask') return action.prompt.input;
  if (action.type === 'blocks')
    return [action.inputs, action.program.uses.map(({ point, use }) => [points.indexOf(point.name), use])];
  return { ...action, point: points.indexOf(action.point?.name), bounds: limits(action.bounds, action.point?.type) };
}

/** Read afresh from the files. Cases are compared as a set, since their names and places change. */
function meanings(files) {
  const model = Model.fromFiles(files);
  const of = (lines) => lines.map(({ kind, action }) => [kind, meaningOf(model, action)]);
  const all = model.all('procedure').flatMap((definition) => {
    const { before_procedure, before_each, after_procedure, cases } = resolveProcedure(resolverFor(model), definition);
    return [
      [before_procedure, before_each, after_procedure].map(of),
      ...cases.map(({ rows }) => rows.map(({ before, steps, after }) => [before, steps, after].map(of))),
    ];
  });
  const {
    cases: [chosen],
  } = model.all('suite')[0];
  const selected = model.get('procedure', chosen.procedure).cases.find(({ name }) => name === chosen.name);
  const errors = checkWorkspace(model).filter(({ severity }) => severity === 'error');
  return { all: all.map((item) => JSON.stringify(item)).sort(), rows: selected.variants.length, errors };
}

const edit = fc.record({
  tool: fc.constantFrom(...Object.keys(EDITS)),
  word: fc.constantFrom(...WORDS),
  picks: fc.array(fc.nat(999), { minLength: 3, maxLength: 3 }),
  actor: fc.constantFrom('assistant', 'person'),
});

test('renames and moves leave every case doing the same, and reverting them restores the bytes', async () => {
  const expected = meanings(workspace(NESTED).original);
  expect(expected.errors).toEqual([]);
  const succeeded = new Set();
  await holds(
    fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 10 }), async (edits) => {
      const space = workspace(NESTED);
      const done = [];
      for (const { tool, word, picks, actor } of edits) {
        const left = [...picks];
        const args = EDITS[tool](await space.store.model(), (items) => items[left.pop() % items.length], word);
        const before = space.files();
        const answer = await space[actor](tool, args).catch((error) => (isRefusal(error) ? {} : Promise.reject(error)));
        if (answer.history_id) done.push([answer.history_id, before]);
        else expect(space.files()).toEqual(before);
        if (answer.history_id) succeeded.add(tool);
        expect(meanings(space.files())).toEqual(expected);
      }
      for (const [id, before] of done.reverse()) {
        await space.person('revert_change', { id });
        expect(space.files()).toEqual(before);
      }
    }),
    60,
  );
  expect([...succeeded].sort()).toEqual(Object.keys(EDITS).sort());
}, 120_000);
