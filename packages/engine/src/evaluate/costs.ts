/** What one unit of cost may leave in memory: about four characters written. */
export const BYTES_PER_UNIT = 4;

/** The price of the work around expressions, in the units of the pass's budget. */
export const COSTS = {
  forEachEntry: 400,
  /** An entry of a `forEach` that is only looked at, to tell which object it names. */
  analyzedEntry: 40,
  /** One run of a `read` or `list`. A pass may make as many writes as a Stack may have objects. */
  request: 400,
  listedObject: 80,
  generatedCharacter: 4,
} as const;
