import type { CaseEvidence } from '@tiebreak/contracts';
import { numberedCheck } from '@tiebreak/contracts/numbered-check';
import type { EvidenceEntity } from '../../../../arenas/records/evidence.entity';
import type { StoredSetup } from '../../../../arenas/setup/stored-setup';

// What the arena can tell by itself is left out: its own checks, judges and settings. Otherwise an arena that was
// given its own export would keep a check or a setting after its config had dropped it.

export type EvidenceFact = Pick<EvidenceEntity, 'subject' | 'contestant' | 'trial' | 'content'>;

/** Subjects are stored, so their form must not change. */
export const subjectOf = (...parts: (string | number)[]) => JSON.stringify(parts);

/** `own` names the checks that the arena has for this response. */
export function responseFact(
  { checks = [], ...response }: NonNullable<CaseEvidence['responses']>[number],
  own: string[] = [],
): EvidenceFact {
  const { contestant, trial } = response;
  const known = new Set([
    ...own,
    ...(own.length >= checks.length ? checks.map((_, place) => numberedCheck(place)) : []),
  ]);
  const content = { responses: [{ ...response, checks: checks.filter(({ name }) => !known.has(name)) }] };
  return { subject: subjectOf('response', contestant, trial), contestant, trial, content };
}

/** The facts that are not about one response. */
export function sharedFacts(
  { sequences = [], changed = [], arena }: CaseEvidence,
  { judges, settings }: StoredSetup,
): EvidenceFact[] {
  const fact = (subject: string, content: CaseEvidence) => ({
    subject,
    contestant: null,
    trial: null,
    content,
  });
  const ofPairs = [
    ...sequences.map((place) => fact(subjectOf('sequence', ...place.pair), { sequences: [place] })),
    ...changed.map((battle) =>
      fact(subjectOf('changed', ...battle.pair.toSorted(), battle.turn, battle.trial), { changed: [battle] }),
    ),
  ];
  if (!arena) return ofPairs;
  const ofArena = (subject: string, part: Partial<typeof arena>) =>
    fact(subject, { arena: { ruleJudges: [], controls: [], ...part } });
  const { failedResponses, selfNaming, ruleJudges, controls } = arena;
  return [
    ...ofPairs,
    ofArena(subjectOf('settings'), {
      ...(failedResponses && !settings.failedResponses && { failedResponses }),
      ...(selfNaming && !settings.selfNaming && { selfNaming }),
    }),
    ...ruleJudges
      .filter(({ name }) => !judges.has(name))
      .map((judge) => ofArena(subjectOf('rule', judge.name), { ruleJudges: [judge] })),
    ...controls.map((tally) =>
      ofArena(subjectOf('controls', tally.judge, tally.revision, tally.baseline), { controls: [tally] }),
    ),
  ];
}
