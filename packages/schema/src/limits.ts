/** Input past one of these is refused before it is processed. */
export const LIMITS = {
  fileBytes: 32 * 1024 * 1024,
  pictureBytes: 5 * 1024 * 1024,
  nesting: 32,
  /** Values that the aliases of one YAML file may expand to. */
  aliasedValues: 1_000_000,
  nameLength: 300,
  sentenceLength: 2_000,
  sentenceParameters: 16,
  patternLength: 1_000,
  retries: 10,
  waitMs: 7 * 24 * 3_600_000,
  /** Text of a tool's answer, unless the caller asks for more. */
  answerBytes: 9_000,
} as const;
