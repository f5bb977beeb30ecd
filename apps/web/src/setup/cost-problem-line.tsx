import type { CostProblem } from '@tiebreak/contracts';
import { EditLink } from './edit-link';

const WORDS: Record<CostProblem, [lack: string, cure: string]> = {
  'unknown-price': ['has no known price', 'Enter its prices'],
  'unbounded-output': ['has no limit on its output', 'Set its most output tokens'],
};

export const isCostProblem = (code: unknown): code is CostProblem =>
  typeof code === 'string' && code in WORDS;

/** Why no budget can be kept for a model, with a link to the setting that it lacks. */
export function CostProblemLine(props: { role: 'judge' | 'contestant'; name: string; code: CostProblem }) {
  const { role, name, code } = props;
  const [lack, cure] = WORDS[code];
  return (
    <p>
      The {role} “{name}” {lack}.{' '}
      <EditLink role={role} name={name}>
        {cure}
      </EditLink>
    </p>
  );
}
