import { Notice } from '../../design/states';
import { adviceIn, type FileAction } from './file-advice';

/** For each action, the button and what stands before it. */
const OFFERS: Partial<Record<FileAction, [label: string, reason?: string]>> = {
  map: ['Choose the columns'],
  label: ['Say what it means'],
  judges: ['Name the judges', 'A voter that the file does not mark as a judge counts as a human.'],
  baseline: ['Name the baseline'],
  format: ['Choose the format'],
};

const BY_CODE: Record<string, string> = {
  'unused-map': 'A mapping did nothing, since the file has no such column.',
};

interface FileNoticeProps {
  tone?: 'warn' | 'bad';
  title?: string;
  messages: { code?: string; message: string }[];
  onAction: (action: FileAction) => void;
}

/** What was found in a file, with a button for each thing that can be done about it. */
export function FileNotice({ tone, title, messages, onAction }: FileNoticeProps) {
  if (messages.length === 0) return null;
  const advice = messages.map(({ message }) => adviceIn(message));
  const offered = [...new Set(advice.flatMap(({ actions }) => actions))].filter((action) => OFFERS[action]);
  const lines = [
    ...messages.map(({ code = '' }, at) => BY_CODE[code] ?? advice[at]!.finding),
    ...offered.map((action) => OFFERS[action]![1]),
  ];
  return (
    <Notice tone={tone}>
      {title && <b>{`${title}\n`}</b>}
      {lines.filter(Boolean).join('\n')}
      {offered.length > 0 && (
        <div className="row advice">
          {offered.map((action) => (
            <button key={action} type="button" className="button" onClick={() => onAction(action)}>
              {OFFERS[action]![0]}
            </button>
          ))}
        </div>
      )}
    </Notice>
  );
}
