import { Check, Copy } from 'lucide-react';
import { cloneElement, type ReactElement, useId, useRef, useState } from 'react';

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

/** A link or token that is shown once. */
export function Secret({ label, value }: { label: string; value: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  function copy() {
    input.current?.select();
    // navigator.clipboard is missing on a plain http address in an office network.
    setCopied(document.execCommand('copy'));
  }
  return (
    <div className="stack">
      <Field label={label}>
        <input ref={input} readOnly value={value} onFocus={({ target }) => target.select()} />
      </Field>
      <button type="button" className="button primary" onClick={copy} autoFocus>
        {copied ? <Check aria-hidden /> : <Copy aria-hidden />}
        {copied ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}
