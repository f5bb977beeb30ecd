import type { Warning } from '@tiebreak/contracts';
import { Notice } from '../design/states';
import { useLinks } from './links';
import { type WarningSource, wordWarning } from './warning-words';

export function Warnings({ report, more = [] }: { report: WarningSource; more?: Warning[] }) {
  const { changed } = useLinks();
  // The composite index says this itself.
  const all = [...report.warnings, ...more].filter(({ code }) => code !== 'plain-composite');
  const worded = new Map(all.map((warning) => wordWarning(warning, report)).map((one) => [one.text, one]));
  if (worded.size === 0) return null;
  return (
    <Notice tone="warn">
      <ul className="warnings">
        {[...worded.values()].map(({ text, remedies = [] }) => (
          <li key={text}>
            {text}{' '}
            {remedies.map(
              ({ label, changes }) =>
                changed(changes) && (
                  <a key={label} href={changed(changes)}>
                    {label}
                  </a>
                ),
            )}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
