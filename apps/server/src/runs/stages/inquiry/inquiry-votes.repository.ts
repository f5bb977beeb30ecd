import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/store/database';
import { InquiryVoteEntity } from './inquiry-vote.entity';

@Injectable()
export class InquiryVotesRepository {
  constructor(private readonly database: Database) {}

  /** Jobs are delivered at least once, so a second copy is skipped. */
  async add(votes: InquiryVoteEntity[]): Promise<void> {
    await this.database.insertRows(InquiryVoteEntity, votes, 'ON CONFLICT DO NOTHING');
  }
}
