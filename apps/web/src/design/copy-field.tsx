import { Check, Copy } from 'lucide-react';
import { useRef, useState } from 'react';
import { Field } from './controls';

interface CopyFieldProps {
  label: string;
  value: string;
  /** For a link or token that is shown once: copying it is then the dialog's main action. */
  secret?: boolean;
}

export function CopyField({ label, value, secret = false }: CopyFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  function copy() {
    input.current?.select();
    // navigator.clipboard is missing on a plain http address in an office network.
    setCopied(document.execCommand('copy'));
  }
  return (
    <div className={secret ? 'stack' : 'copy-field'}>
      <Field label={label}>
        <input ref={input} readOnly value={value} onFocus={({ target }) => target.select()} />
      </Field>
      <button
        type="button"
        className={secret ? 'button primary' : 'button'}
        aria-label={secret ? undefined : `Copy: ${label}`}
        onClick={copy}
        autoFocus={secret}
      >
        {copied ? <Check aria-hidden /> : <Copy aria-hidden />}
        {copied ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}
