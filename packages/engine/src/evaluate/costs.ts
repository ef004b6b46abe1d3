/** The price of the work around expressions, in the units of the pass's budget. */
export const COSTS = {
  forEachEntry: 400,
  /** One run of a `read` or `list`. A pass may make as many writes as a Stack may have objects. */
  request: 400,
  listedObject: 80,
  generatedCharacter: 4,
} as const;
