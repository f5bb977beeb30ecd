import { cloneElement, type ReactElement, useId } from 'react';

interface SegmentedProps<Value> {
  label: string;
  options: readonly (readonly [Value, string])[];
  value: Value | undefined;
  onChange: (value: Value) => void;
}

export function Segmented<Value extends string>({ label, options, value, onChange }: SegmentedProps<Value>) {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}

interface FieldProps {
  label: string;
  hint?: string;
  /** What is wrong with the value. It takes the hint's place. */
  problem?: string;
  children: ReactElement<{ id?: string; 'aria-describedby'?: string; 'aria-invalid'?: boolean }>;
}

export function Field({ label, hint, problem, children }: FieldProps) {
  const id = useId();
  const remark = problem ?? hint;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, {
        id,
        'aria-describedby': remark && `${id}-hint`,
        'aria-invalid': problem ? true : undefined,
      })}
      {remark && (
        <span
          id={`${id}-hint`}
          className={problem ? 'problem small' : 'soft small'}
          role={problem && 'alert'}
        >
          {remark}
        </span>
      )}
    </div>
  );
}
