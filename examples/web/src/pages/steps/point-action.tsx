import { allows } from '@benchchain/chain';
import { type DoesOf, isRecord, type ValueType } from '@benchchain/schema';
import type { ReactNode } from 'react';
import type { Editing } from '../../forms/bind.js';
import { Field, Select, TextInput } from '../../forms/inputs.js';
import { ValueInput } from '../../forms/value-input.js';
import { CriteriaForm } from './criteria.js';
import { usePoints } from './points.js';

type PointAction = DoesOf<'set' | 'read' | 'request' | 'collect'>;

export function PointActionForm({ value: does, onChange }: Editing<PointAction>): ReactNode {
  const { points, resolved } = usePoints(does.point);
  const type: ValueType = resolved?.type ?? { type: 'text' };
  const change = (changes: object): void => onChange({ ...does, ...changes });
  const text = (label: string, key: string, value: string | undefined, placeholder?: string): ReactNode => (
    <Field label={label}>
      <TextInput placeholder={placeholder} value={value} onChange={(next) => change({ [key]: next || undefined })} />
    </Field>
  );
  return (
    <>
      <div className="fields">
        <Field label="Data point" hint={resolved?.description}>
          <Select
            required
            none="Choose…"
            options={points.filter(({ access }) => allows(access, does.type)).map(({ name }) => name)}
            value={does.point}
            onChange={(point) => change({ point })}
          />
        </Field>
        {does.type === 'set' && (
          <ValueInput free label="Target" type={type} value={does.target} onChange={(target) => change({ target })} />
        )}
        {does.type === 'collect' && text('Listen for', 'for', does.for, '500 ms')}
        {(does.type === 'read' || does.type === 'request') && (
          <>
            {text('Repeat until it holds, for at most', 'within', does.within, 'Only once')}
            {(does.within ?? does.every) && text('Repeat every', 'every', does.every, '100 ms')}
          </>
        )}
      </div>
      {does.type === 'request' && resolved?.parameters && (
        <ValueInput
          free
          label="Parameters"
          type={resolved.parameters}
          value={does.parameters}
          onChange={(parameters) => isRecord(parameters) && change({ parameters })}
        />
      )}
      {does.type !== 'set' && (
        <CriteriaForm
          type={does.type === 'collect' ? { type: 'list', of: type } : type}
          value={does}
          onChange={change}
        />
      )}
      {does.type === 'read' && text('What an operator reads, where no bench serves the point', 'text', does.text)}
    </>
  );
}
