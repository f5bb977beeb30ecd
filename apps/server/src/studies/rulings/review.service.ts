import { Injectable } from '@nestjs/common';
import { InputError, type ReviewBattle, type ReviewBattleQuery } from '@tiebreak/contracts';
import { fileBlinderFor } from '@tiebreak/judging';
import { isAnswer } from '../../arenas/records/response.mapper';
import { ArenasService } from '../../arenas/arenas.service';
import { verdictsOf } from '../../reports/battles/battle-verdicts';
import { pairOf } from '../../reports/battles/battle.mapper';
import { BattlesRepository } from '../../reports/battles/battles.repository';
import { withAddresses } from '../../reports/pair-files/file-addresses';
import { noSuchFile, type VisiblePair } from '../../reports/pair-files/pair-files.service';
import { StudiesRepository } from '../studies.repository';
import { BlindingService } from './blinding.service';
import { disagreementsIn } from './disagreement';
import { drawFirst, type NamedBattle, ticketOf, voteIdOf } from './review-ticket';
import { ReviewedBattlesRepository } from './reviewed-battles.repository';
import { RulingsRepository } from './rulings.repository';
import { toOpinions, toRuling } from './statement.mapper';

/** One battle, as the admin who is to rule on it sees it. */
@Injectable()
export class ReviewService {
  constructor(
    private readonly arenas: ArenasService,
    private readonly studies: StudiesRepository,
    private readonly battles: ReviewedBattlesRepository,
    private readonly texts: BattlesRepository,
    private readonly rulings: RulingsRepository,
    private readonly blinding: BlindingService,
  ) {}

  /** With the hashes of its texts. A ruling on a battle that is gone would settle whatever later takes its names. */
  async locate(
    arenaId: number,
    ticket: string,
    { mayBeGone = false } = {},
  ): Promise<NamedBattle & { hashes: string }> {
    const battle = await this.battles.findByVote(arenaId, voteIdOf(ticket));
    if (battle && (mayBeGone || (await this.battles.isLive(arenaId, battle))))
      return (await this.battles.withHashes(arenaId, [battle]))[0]!;
    throw new InputError(
      'unknown-ticket',
      'This arena has no such battle. Its votes may have been deleted, retired or undone.',
    );
  }

  async show(arena: string, query: ReviewBattleQuery): Promise<ReviewBattle> {
    const view = await this.arenas.view(arena);
    const study = await this.studies.find(arena);
    // The hashes are read before the texts, so a text that is replaced in between makes the ticket void.
    const battle = await this.locate(view.id, query.battle);
    const { caseKey, turn, trial, x, y } = battle;
    const first = query.first ?? drawFirst(battle, study.seed);
    if (first !== x && first !== y)
      throw new InputError('unknown-contestant', `"${first}" is not in this battle.`);
    const contestant: [string, string] = first === x ? [x, y] : [y, x];

    const texts = await this.texts.loadTexts(view, { case: caseKey, contestant, turn, trial });
    const answers = texts.responses.flatMap((one) => (one && isAnswer(one) ? [one.content] : []));
    const names = await this.blinding.load(view.id);
    const blinding = names.of(battle, first, answers);
    const makers = study.selfNaming === 'keep' ? [] : contestant.map(names.makerOf);
    const votes = await this.battles.listVotes(view.id, battle, first);
    const verdicts = verdictsOf(votes, first);
    const scoresOf = (wanted: string) =>
      verdicts.flatMap(({ kind, score }) => (kind === wanted ? score! : []));
    const ticket = ticketOf(battle, first, study);
    const pair = answers.length === 2 ? pairOf(texts, turn, makers) : null;
    return {
      ticket,
      disagree: disagreementsIn({ raters: scoresOf('human'), judges: scoresOf('judge') }),
      hidden: texts.hidden,
      ruling: toRuling((await this.rulings.listOn(view.id, battle))[0], blinding),
      question: study.rubric.question,
      guidelines: study.rubric.guidelines,
      pair: pair && withAddresses(pair, { seed: study.seed, ticket }),
      opinions: toOpinions(votes, blinding),
    };
  }

  /** The pair that `show` gave with this ticket, for its files. */
  async shownPair(arena: string, ticket: string): Promise<VisiblePair> {
    const view = await this.arenas.view(arena);
    const study = await this.studies.find(arena);
    const battle = await this.locate(view.id, ticket);
    const { caseKey, turn, trial, x, y } = battle;
    const first = [x, y].find((name) => ticketOf(battle, name, study) === ticket);
    const contestant: [string, string] = first === x ? [x, y] : [y, x];
    const texts = await this.texts.loadTexts(view, { case: caseKey, contestant, turn, trial });
    const makers =
      study.selfNaming === 'keep' ? [] : contestant.map((await this.blinding.load(view.id)).makerOf);
    const pair = pairOf(texts, turn, makers);
    if (first === undefined || !pair || !texts.stored) throw noSuchFile();
    const { content } = texts.stored;
    const responses = texts.responses.flatMap((one) => (one ? [one.content] : []));
    const blind = { key: { seed: study.seed, ticket }, blinder: fileBlinderFor(content, responses, makers) };
    return { arenaId: view.id, pair, caseFiles: content.files, blind };
  }
}
