export { blindPair, isIdentical, unmaskedPair } from './blinding';
export { checkName, checkProblem, type CheckReport, CHECKS_VERSION, runChecks } from './checks';
export { controlPair, controlTexts, type CaseAndResponse, fitsInControl } from './control-pair';
export { type FileBlinder, fileBlinderFor } from './file-blinder';
export { fingerprint } from './fingerprint';
export {
  attachmentIn,
  generatedResponse,
  generationMessages,
  generationRequest,
  messagesWithContext,
} from './generation';
export { excessOf } from './judge-limits';
export { judgeRequest } from './judge-request';
export { PacedReplies, STEP_MS } from './live/paced-replies';
export {
  canonicalMessages,
  type ModelRequest,
  type RequestMessage,
  type SharedPrefix,
} from './model-request';
export { nameMask } from './name-masking';
export { type ReasonNumber, countReasons, readAssignments, readReasons } from './reasons/reason-replies';
export {
  assignmentRequest,
  chunksOfLosses,
  proposalRequest,
  sampleOfLosses,
} from './reasons/reason-requests';
export { generationRevision, judgeRevision, rubricOfJudge } from './revision';
export { type RuleBattle, ruleVote, settleByChecks } from './rule-vote';
export { swapRuleNote } from './swap-rule-note';
export { type Maker, namesItsMaker } from './self-naming';
export { sourcesText } from './sources-text';
export { readSuggestion } from './suggestions/suggestion-reply';
export { type Miss, type MissNote, MOST_MISSES, suggestionRequest } from './suggestions/suggestion-request';
export { hasThinking, spokenResponse } from '@tiebreak/contracts/thinking';
export { turnsAnswered, turnsOf, withVotedTurns } from './turns';
export { type Reading, readVerdict } from './verdict';
