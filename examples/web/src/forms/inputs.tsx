import { Search } from 'lucide-react';
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useId } from 'react';

interface FieldProps {
  label: string;
  hint?: ReactNode;
  children: ReactElement<{ id?: string; 'aria-describedby'?: string }>;
}

export function Field({ label, hint, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, { id, 'aria-describedby': hint ? `${id}hint` : undefined })}
      {hint && <small id={`${id}hint`}>{hint}</small>}
    </div>
  );
}

/** With `onChange` an input is controlled; without, a form reads it by its `name`. */
export type Controlled<Tag extends 'input' | 'textarea' | 'select', Value = string> = Omit<
  ComponentProps<Tag>,
  'value' | 'onChange'
> & {
  value?: Value;
  onChange?(value: NoInfer<Value>): void;
};

function controlled<Value extends string>(value: Value | undefined, onChange?: (value: Value) => void): object {
  return onChange
    ? { value: value ?? '', onChange: (event: { target: { value: Value } }) => onChange(event.target.value) }
    : {};
}

export function TextInput({
  value,
  onChange,
  mono,
  suggestions,
  ...props
}: Controlled<'input'> & { mono?: boolean; suggestions?: readonly string[] }): ReactNode {
  const list = useId();
  return (
    <>
      <input
        className={mono ? 'input mono' : 'input'}
        autoComplete="off"
        spellCheck={false}
        list={suggestions && list}
        {...props}
        {...controlled(value, onChange)}
      />
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </>
  );
}

export function TextArea({ value, onChange, mono, ...props }: Controlled<'textarea'> & { mono?: boolean }): ReactNode {
  return (
    <textarea
      className={mono ? 'input mono' : 'input'}
      spellCheck={!mono}
      {...props}
      {...controlled(value, onChange)}
    />
  );
}

interface Choices<Value> {
  options: readonly (Value | readonly [value: Value, label: string])[];
  /** The label of the empty choice, where there is one. */
  none?: string;
}

export function Select<Value extends string>({
  value,
  onChange,
  options,
  none,
  ...props
}: Controlled<'select', Value> & Choices<Value>): ReactNode {
  const pairs = options.map((option) => (typeof option === 'string' ? ([option, option] as const) : option));
  // A file may name something that is gone. The form shows that, and not the first choice in its place.
  if (value && !pairs.some(([known]) => known === value)) pairs.unshift([value, value]);
  return (
    <select className="input" {...props} {...controlled(value, onChange)}>
      {none !== undefined && <option value="">{none}</option>}
      {pairs.map(([choice, label]) => (
        <option key={choice} value={choice}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Checkbox({
  label,
  value,
  onChange,
  ...props
}: Controlled<'input', boolean> & { label: ReactNode }): ReactNode {
  return (
    <label className="check">
      <input
        type="checkbox"
        {...props}
        {...(onChange && { checked: value ?? false, onChange: (event) => onChange(event.target.checked) })}
      />
      {label}
    </label>
  );
}

export function SearchInput({ label, ...props }: Controlled<'input'> & { label: string }): ReactNode {
  return (
    <div className="search">
      <Search />
      <TextInput type="search" aria-label={label} placeholder={label} {...props} />
    </div>
  );
}
