import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeYaml } from '@benchchain/chain';
import { lineKind, lineText, type Point, type Procedure, type Step, type TestCase } from '@benchchain/schema';

/** Each rail has a sentence that sets it and one that checks it: 1,000 sentences in all. */
const RAILS = 500;
const PAIRS_PER_CASE = 5;

export interface Workload {
  data_points: Point[];
  steps: Step[];
  procedures: Procedure[];
}

export interface Shape {
  casesPerFile?: number;
  /** The words that name a rail. */
  subject?(rail: number): string;
  /** Sentences begin with a parameter. */
  parameterFirst?: boolean;
}

const SUBJECTS = ['supply', 'reference', 'bias', 'sense', 'gate', 'clamp', 'standby', 'core', 'aux', 'driver'];

function sentencesOf(shape: Shape, rail: number): { set: string; check: string } {
  const subject = shape.subject?.(rail) ?? `the ${SUBJECTS[rail % SUBJECTS.length]} rail R${rail}`;
  return shape.parameterFirst
    ? { set: `{level} V is applied to ${subject}`, check: `{low} to {high} V is seen on ${subject}` }
    : { set: `${subject} is set to {level} V`, check: `${subject} reads between {low} and {high} V` };
}

/** Cases of five sets and five checks; every fourth has three variants rows. The same numbers every time. */
export function workload(cases: number, shape: Shape = {}): Workload {
  let seed = 1;
  const random = (below: number): number => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const levels = (): Record<string, string> => {
    const millivolts = 1000 + random(23_000);
    return {
      level: String(millivolts / 1000),
      low: String((millivolts - 50) / 1000),
      high: String((millivolts + 50) / 1000),
    };
  };
  const testCase = (number: number): TestCase => {
    const tabled = number % 4 === 0;
    const steps = Array.from({ length: PAIRS_PER_CASE }, (_, pair) => {
      const { set, check } = sentencesOf(shape, random(RAILS));
      const values = levels();
      const fill = (sentence: string): string =>
        sentence.replace(/\{(\w+)\}/g, (_, name) => (tabled && pair === 0 ? `<${name}>` : `${values[name]}`));
      return [{ action: fill(set) }, { check: fill(check) }];
    });
    return { name: `Case ${number}`, steps: steps.flat(), ...(tabled && { variants: [levels(), levels(), levels()] }) };
  };
  const rails = Array.from({ length: RAILS }, (_, rail) => rail);
  const { casesPerFile = 20 } = shape;
  return {
    data_points: rails.flatMap((rail): Point[] => [
      { name: `drive_${rail}`, access: 'set', type: 'number', unit: 'V' },
      { name: `sense_${rail}`, access: 'read', type: 'number', unit: 'V' },
    ]),
    steps: rails.flatMap((rail): Step[] => [
      {
        kind: 'action',
        sentence: sentencesOf(shape, rail).set,
        does: { type: 'set', point: `drive_${rail}`, target: '{level}' },
      },
      {
        kind: 'check',
        sentence: sentencesOf(shape, rail).check,
        does: { type: 'read', point: `sense_${rail}`, min: '{low}', max: '{high}' },
      },
    ]),
    procedures: Array.from({ length: Math.ceil(cases / casesPerFile) }, (_, file) => ({
      name: `Procedure ${file}`,
      cases: Array.from({ length: Math.min(casesPerFile, cases - file * casesPerFile) }, (_, index) =>
        testCase(file * casesPerFile + index),
      ),
    })),
  };
}

export function writeFiles(folder: string, files: Record<string, string>): string {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** The workload as a workspace, with a bench `simulated` on which each rail reads what it was set to. */
export function writeWorkspace(folder: string, { data_points, steps, procedures }: Workload): string {
  const bindings = data_points.map(({ name, access }) => [
    name,
    access === 'set' ? { device: 'model' } : { device: 'model', follows: name.replace('sense', 'drive') },
  ]);
  const documents = {
    'benchchain.yaml': { format: 1, name: 'Benchmark' },
    'points/rails.yaml': data_points,
    'steps/rails.yaml': steps,
    'benches/simulated.yaml': {
      name: 'simulated',
      devices: { model: { driver: 'sim' } },
      bindings: Object.fromEntries(bindings),
    },
    ...Object.fromEntries(procedures.map((procedure, index) => [`procedures/p${index}.yaml`, procedure])),
  };
  return writeFiles(
    folder,
    Object.fromEntries(Object.entries(documents).map(([path, content]) => [path, `${writeYaml(content)}\n`])),
  );
}

/** The same workload for cucumber-js, with steps that work in memory. */
export function writeFeatures(folder: string, { steps, procedures }: Workload, cucumber: string): string {
  const definitions = steps.map(({ sentence, does }, index) => {
    const expression = JSON.stringify(sentence.replace(/\{\w+\}/g, '{float}'));
    const rail = `rails[${index >> 1}]`;
    return does.type === 'set'
      ? `When(${expression}, (level) => { ${rail} = level; });`
      : `Then(${expression}, (low, high) => { if (!(${rail} >= low && ${rail} <= high)) throw new Error('out of limits'); });`;
  });
  const scenario = ({ name, steps: lines, variants }: TestCase): string[] => [
    `  ${variants ? 'Scenario Outline' : 'Scenario'}: ${name}`,
    ...lines.map((line) => `    ${lineKind(line) === 'check' ? 'Then' : 'When'} ${lineText(line)}`),
    ...(variants
      ? [
          '    Examples:',
          ...[Object.keys(variants[0] ?? {}), ...variants.map(Object.values)].map(
            (cells) => `      | ${cells.join(' | ')} |`,
          ),
        ]
      : []),
  ];
  return writeFiles(folder, {
    'features/steps.cjs': [
      `const { When, Then } = require(${JSON.stringify(cucumber)});`,
      'const rails = [];',
      ...definitions,
    ].join('\n'),
    ...Object.fromEntries(
      procedures.map(({ name, cases = [] }, index) => [
        `features/p${index}.feature`,
        [`Feature: ${name}`, ...cases.flatMap(scenario)].join('\n'),
      ]),
    ),
  });
}
