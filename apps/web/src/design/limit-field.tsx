import { Field } from './controls';

interface LimitFieldProps {
  label: string;
  /** `any` for an amount, and `1` for a count. */
  step: 'any' | '1';
  /** Empty for no limit. */
  value: string | number;
  onChange: (value: string) => void;
}

export function LimitField({ label, step, value, onChange }: LimitFieldProps) {
  return (
    <Field label={label}>
      <input
        type="number"
        min={0}
        step={step}
        placeholder="None"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}
