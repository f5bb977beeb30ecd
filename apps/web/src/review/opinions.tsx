import type { Choice, Opinion, Statement } from '@tiebreak/contracts';
import { counted, listed } from '@tiebreak/stats/wording';
import { ArrowLeftRight } from 'lucide-react';
import { Clamp } from '../text/clamp';
import { RULED } from './ruling-words';

const COLUMNS: [string, Choice[]][] = [
  ['A', ['A']],
  ['neither', ['tie', 'both_bad']],
  ['B', ['B']],
];

/** A judge votes in both orders, so its votes are counted and not the judges. */
export function SideTitle({ side, opinions }: { side: 'A' | 'B'; opinions: Opinion[] }) {
  const count = (wanted: string) =>
    opinions.filter(({ choice, kind }) => choice === side && kind === wanted).length;
  const [raters, judges] = [count('human'), count('judge')];
  const backers = [raters > 0 && counted(raters, 'rater'), judges > 0 && counted(judges, 'judge vote')];
  return (
    <span className="backers">
      Response {side} <span className="soft">{listed(backers.filter((part) => part !== false))}</span>
    </span>
  );
}

/** Everyone's choice, under the side that it is for. */
export function Opinions({ opinions }: { opinions: Opinion[] }) {
  return (
    <section className="opinions" aria-label="Everyone's choice">
      {COLUMNS.map(([side, choices]) => {
        const own = opinions.filter(({ choice }) => choices.includes(choice));
        if (side === 'neither' && own.length === 0) return null;
        return (
          <div key={side} className={`side-${side}`} role="group" aria-label={`For ${side}`}>
            <h2 className="eyebrow">For {side}</h2>
            {own.length === 0 && <p className="soft small">Nobody</p>}
            {own.map((opinion, index) => (
              <article key={index}>
                <h3>
                  {opinion.voter ?? 'Unnamed'}{' '}
                  <span className="soft">
                    {opinion.kind === 'human' ? 'rater' : 'judge'}
                    {side === 'neither' && ` · ${RULED[opinion.choice].toLowerCase()}`}
                  </span>
                </h3>
                <Note {...opinion} />
              </article>
            ))}
          </div>
        );
      })}
    </section>
  );
}

export function Note({ note, noteOrder }: Pick<Statement, 'note' | 'noteOrder'>) {
  if (note === null) return null;
  return (
    <>
      {noteOrder !== 'same' && (
        <span className="badge warn">
          <ArrowLeftRight aria-hidden />
          {noteOrder === 'swapped' ? 'Written with A and B swapped' : 'Its A and B may be swapped'}
        </span>
      )}
      <Clamp what="note">
        <p className="note" dir="auto">
          {note}
        </p>
      </Clamp>
    </>
  );
}
