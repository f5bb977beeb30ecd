export { FORMAT_NAMES } from './formats/known-formats';
export { IgnoreRules, isIgnoreFile } from './ignore-rules';
export type { FolderReader, ReadFolder, ReadOptions, RejectedRow } from './reading/read-options';
export { type FileRows, readRows } from './reading/read-rows';
export { RunRegister } from './reading/run-register';
export { describeFile } from './reading/summary-text';
export { LongNumber, parseJson, stringifyJson } from './reading/exact-json';
export {
  isTranscript,
  parseMetadata,
  parseResponseContent,
  withParsedImages,
  withParsedSources,
} from './transcripts/response-content';
export { imageOfBytes, type ImageReader } from './transcripts/images';
export { rejectedRowLine } from './reading/rejected-row-line';
export * from './writing/preference-layouts';
export * from './writing/record-layouts';
export { reportPage } from './writing/report-page';
export { writeTable } from './writing/write-table';
export { type EventRows, type EventVote, readEvents, refuseEvents } from './reading/read-events';
export { SheetError } from './formats/sheets/sheet-guess';
export { countRows } from './reading/count-rows';
export { sampleFile } from './reading/file-sample';
export { failedResultsOf } from './transcripts/failed-results';
