import type { CaseEvidence, Rename } from '@tiebreak/contracts';
import { exchanging, mapped } from '../../arenas/names/name-map';
import type { EvidenceEntity } from '../../arenas/records/evidence.entity';
import { subjectOf } from '../imports/staging/evidence/evidence-facts';

export type NamedEvidence = Pick<EvidenceEntity, 'id' | 'subject' | 'contestant' | 'content'>;

type Namers = Record<Rename['kind'], (name: string) => string>;

export function renamedEvidence(fact: NamedEvidence, { kind, from, to }: Rename): NamedEvidence {
  const same = (name: string) => name;
  const namers = {
    contestant: same,
    judge: same,
    [kind]: (name: string) => mapped(exchanging(from, to), name),
  };
  return {
    id: fact.id,
    subject: renamedSubject(fact.subject, namers),
    contestant: fact.contestant && namers.contestant(fact.contestant),
    content: renamedContent(fact.content, namers),
  };
}

/** See `evidence-facts.ts` for their forms. */
function renamedSubject(subject: string, { contestant, judge }: Namers): string {
  const [about, first, second, ...rest] = JSON.parse(subject) as [string, string, string, ...string[]];
  if (about === 'response') return subjectOf(about, contestant(first), second);
  if (about === 'sequence' || about === 'changed')
    return subjectOf(about, ...[first, second].map(contestant).sort(), ...rest);
  if (about === 'rule') return subjectOf(about, judge(first));
  if (about === 'controls') return subjectOf(about, judge(first), second, contestant(rest[0]!));
  return subject;
}

function renamedContent(content: CaseEvidence, { contestant, judge }: Namers): CaseEvidence {
  const { responses, sequences, changed, arena } = content;
  const withPair = <Fact extends { pair: [string, string] }>(one: Fact) => ({
    ...one,
    pair: one.pair.map(contestant).sort() as [string, string],
  });
  return {
    ...content,
    responses: responses?.map((one) => ({ ...one, contestant: contestant(one.contestant) })),
    sequences: sequences?.map(withPair),
    changed: changed?.map(withPair),
    arena: arena && {
      ...arena,
      ruleJudges: arena.ruleJudges.map((one) => ({ ...one, name: judge(one.name) })),
      controls: arena.controls.map((one) => ({
        ...one,
        judge: judge(one.judge),
        baseline: contestant(one.baseline),
      })),
    },
  };
}
