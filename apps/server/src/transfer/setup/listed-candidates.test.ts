import { type Judge, judgeSchema, rubricSchema } from '@tiebreak/contracts';
import { judgeRevision } from '@tiebreak/judging';
import type { StoredSetup } from '../../arenas/setup/stored-setup';
import { candidatesToList } from './listed-candidates';

const rubric = rubricSchema.parse({ name: 'ours', question: 'Which is better?' });
const judge = (name: string, model: string) =>
  judgeSchema.parse({ name, provider: 'openai', model }) as Judge;

function tried(settings: Judge, under = rubric) {
  return {
    name: settings.name,
    revision: judgeRevision(settings, under),
    settings,
    rubric: under,
    basedOn: null,
  };
}

test('a config lists each candidate that is no judge yet, under a name of its own and with its rubric', () => {
  const owl = judge('owl', 'small');
  const setup: StoredSetup = {
    rubric,
    settings: {},
    contestants: new Map(),
    judges: new Map([['owl', owl]]),
  };
  const shorter = { ...rubric, question: 'Which is shorter?' };
  const candidates = [tried(owl), tried(judge('owl', 'large')), tried(judge('hawk', 'small'), shorter)];

  expect(candidatesToList(candidates, setup)).toMatchObject([
    { name: `owl-${candidates[1]!.revision.slice(0, 8)}`, model: 'large' },
    { name: 'hawk', rubric: { question: shorter.question } },
  ]);
});
