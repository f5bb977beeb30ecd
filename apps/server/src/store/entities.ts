import { CredentialEntity } from '../access/credential.entity';
import { InviteEntity } from '../access/invite.entity';
import { KeyAddressEntity } from '../access/key-address.entity';
import { UserEntity } from '../access/user.entity';
import { ArenaEntity } from '../arenas/arena.entity';
import { CaseEntity } from '../arenas/case.entity';
import { ContestantEntity } from '../arenas/contestant.entity';
import { EvidenceEntity } from '../arenas/evidence.entity';
import { JudgeEntity } from '../arenas/judge.entity';
import { ResponseEntity } from '../arenas/response.entity';
import { VoteEntity } from '../arenas/vote.entity';
import { CheckResultEntity } from '../comparisons/check-result.entity';
import { SequenceEntity } from '../comparisons/sequence.entity';
import { ImportEntity } from '../imports/import.entity';
import { SnapshotEntity } from '../sharing/snapshot.entity';
import { CallEntity } from '../sweeps/call.entity';
import { ControlVoteEntity } from '../sweeps/control-vote.entity';
import { SweepEntity } from '../sweeps/sweep.entity';
import { AssignmentEntity } from '../voting/assignment.entity';
import { ExcludedRaterEntity } from '../voting/excluded-rater.entity';
import { QueuedBattleEntity } from '../voting/queued-battle.entity';
import { StudyEntity } from '../voting/study.entity';

export const ENTITIES = [
  ArenaEntity,
  AssignmentEntity,
  CallEntity,
  CaseEntity,
  CheckResultEntity,
  ContestantEntity,
  ControlVoteEntity,
  CredentialEntity,
  EvidenceEntity,
  ExcludedRaterEntity,
  ImportEntity,
  InviteEntity,
  JudgeEntity,
  KeyAddressEntity,
  QueuedBattleEntity,
  ResponseEntity,
  SequenceEntity,
  SnapshotEntity,
  StudyEntity,
  SweepEntity,
  UserEntity,
  VoteEntity,
];
