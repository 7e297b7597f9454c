import type * as z from 'zod';
import { Bench } from './bench.js';
import { Part } from './part.js';
import { Plan } from './plan.js';
import { Point, RecordType } from './point.js';
import { Procedure } from './procedure.js';
import { Source } from './source.js';
import { Step } from './step.js';
import { Suite } from './suite.js';

export interface Definitions {
  type: RecordType;
  point: Point;
  step: Step;
  procedure: Procedure;
  bench: Bench;
  part: Part;
  suite: Suite;
  plan: Plan;
  source: Source;
}

export type Kind = keyof Definitions;
export type Definition = Definitions[Kind];

export interface KindInfo<K extends Kind> {
  folder: string;
  noun: string;
  /** Whether a file holds a list of definitions or a single one. */
  list: boolean;
  schema: z.ZodType<Definitions[K], unknown>;
}

export const KINDS: { readonly [K in Kind]: KindInfo<K> } = {
  type: { folder: 'types', noun: 'record type', list: true, schema: RecordType },
  point: { folder: 'points', noun: 'data point', list: true, schema: Point },
  step: { folder: 'steps', noun: 'step', list: true, schema: Step },
  procedure: { folder: 'procedures', noun: 'procedure', list: false, schema: Procedure },
  bench: { folder: 'benches', noun: 'bench', list: false, schema: Bench },
  part: { folder: 'parts', noun: 'part', list: false, schema: Part },
  suite: { folder: 'suites', noun: 'suite', list: false, schema: Suite },
  plan: { folder: 'plans', noun: 'plan', list: false, schema: Plan },
  source: { folder: 'sources', noun: 'source', list: false, schema: Source },
};

export const ALL_KINDS = Object.keys(KINDS) as Kind[];

/** A step is known by its sentence, everything else by its name. */
export function nameOf(definition: Definition): string {
  return 'sentence' in definition ? definition.sentence : definition.name;
}

/** The tag on whatever an assistant changed and no person has reviewed yet. */
export const AI_TAG = 'ai-generated';
