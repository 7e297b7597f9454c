import type { Line, StepKind, VariantsRow } from '@benchchain/schema';
import type { Remarks } from '../files/file.js';

// What the readers of tests give, before it is matched against a workspace.

export type LimitKey = 'min' | 'max' | 'above' | 'below' | 'nominal' | 'tolerance';

/** A number that the operator types, and that Benchchain judges. */
export interface Measure {
  quantity: string;
  unit: string | undefined;
  limits: Partial<Record<LimitKey, string>>;
}

export interface ReadLine extends Pick<Line, 'table' | 'doc' | 'doc_type'> {
  kind: StepKind;
  /** As written, on one line or several. */
  text: string;
  /** The sentence with `{parameters}`, where the reader knows which parts are values. */
  template?: string;
  measure?: Measure;
}

export interface ReadCase {
  /** Its id in the tool that it came from. */
  id?: string;
  line: number;
  name: string;
  description?: string;
  tags: string[];
  covers: string[];
  before: ReadLine[];
  steps: ReadLine[];
  after: ReadLine[];
  variants?: VariantsRow[];
}

export interface ReadProcedure {
  name: string;
  description?: string;
  tags: string[];
  before_each: ReadLine[];
  cases: ReadCase[];
}

export interface ReadTests extends Remarks {
  procedures: ReadProcedure[];
}
