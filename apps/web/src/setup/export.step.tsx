import { useMutation } from '@tanstack/react-query';
import type { ArenaState } from '@tiebreak/contracts';
import { EXPORT_FORMATS, EXPORT_TABLES, type ExportTable } from '@tiebreak/contracts/export-names';
import { Download } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { arenaPath } from '../api/client';
import { Field } from '../design/controls';
import { counted } from '../design/wording';
import { StatusButtons } from '../raters/status-buttons';
import { useArena } from '../shell/arena-frame';
import { Refusal } from './form';
import { StepHeading, Tick } from './step-parts';
import { download } from './transfers';

const CONTENTS: Record<ExportTable, string> = {
  votes: 'With voter, shown order, lane and justification.',
  responses: 'With status, score, cost and latency.',
  cases: 'With category, group, reference and checks.',
  preferences: 'Prompt, chosen and rejected, for training.',
};

export function ExportStep({ state: { hiddenCases } }: { state: ArenaState }) {
  const { name, status } = useArena();
  const [format, setFormat] = useState('csv');
  const [includeHidden, setIncludeHidden] = useState(false);
  const [pseudonyms, setPseudonyms] = useState(false);
  const options = `includeHidden=${includeHidden}&pseudonyms=${pseudonyms}`;
  const saving = useMutation({ mutationFn: (path: string) => download(arenaPath(name, path)) });
  const entry = (what: string, contents: string, path: string) => (
    <li key={what}>
      <div>
        <b className="capital">{what}</b>
        <p className="soft small">{contents}</p>
      </div>
      <button
        className="button"
        aria-label={`Download ${what}`}
        disabled={saving.isPending}
        onClick={() => saving.mutate(path)}
      >
        <Download aria-hidden /> {saving.isPending && saving.variables === path ? 'Preparing…' : 'Download'}
      </button>
    </li>
  );
  return (
    <>
      <StepHeading title="Export">Take the data with you, or the whole arena as a config.</StepHeading>
      <div className="card stack">
        <div className="fields">
          <Field label="Format of the tables">
            <select value={format} onChange={({ target }) => setFormat(target.value)}>
              {EXPORT_FORMATS.map((option) => (
                <option key={option}>{option}</option>
              ))}
            </select>
          </Field>
        </div>
        <Tick checked={pseudonyms} onChange={setPseudonyms}>
          Give raters pseudonyms: rater-1, rater-2 and so on
        </Tick>
        {hiddenCases > 0 && (
          <Tick checked={includeHidden} onChange={setIncludeHidden}>
            Include the text of {counted(hiddenCases, 'hidden case')}, with responses and justifications
          </Tick>
        )}
      </div>
      <Refusal error={saving.error} />
      <ul className="entries card">
        {EXPORT_TABLES.map((table) =>
          entry(table, CONTENTS[table], `/exports/${table}?format=${format}&${options}`),
        )}
        {entry(
          'config',
          'A zip of tiebreak.yaml and its files, ready for “tiebreak run”.',
          `/config?${options}`,
        )}
      </ul>
      <section className="card heading">
        <div>
          <h2>This arena is {status}</h2>
          <p className="soft small">
            Closing ends the voting of the{' '}
            <Link to={`/${arenaPath(name, '/raters')}`}>raters that you invited</Link>. A closed arena can be
            archived, which deletes nothing.
          </p>
        </div>
        <div className="row">
          <StatusButtons />
        </div>
      </section>
    </>
  );
}
