export interface Link {
  from: string;
  to: string;
}

/** Each node's column: right of all that it imports from, but for the links that close a cycle. */
export function rank(ids: string[], links: Link[]): Map<string, number> {
  const leaving = Map.groupBy(links, ({ from }) => from);
  const order = producersFirst(ids, leaving);
  const position = new Map(order.map((id, index) => [id, index]));
  const importers = (id: string): string[] =>
    (leaving.get(id) ?? []).map(({ to }) => to).filter((to) => (position.get(to) ?? 0) > (position.get(id) ?? 0));

  const ranks = new Map(ids.map((id) => [id, 0]));
  const rankOf = (id: string): number => ranks.get(id) ?? 0;
  for (const id of order) for (const to of importers(id)) ranks.set(to, Math.max(rankOf(to), rankOf(id) + 1));
  // A node that imports nothing moves up beside its nearest importer, which shortens its edges.
  for (const id of order.filter((id) => rankOf(id) === 0)) {
    const nearest = importers(id).reduce((least, to) => Math.min(least, rankOf(to)), Infinity);
    if (nearest !== Infinity) ranks.set(id, nearest - 1);
  }
  return ranks;
}

/** Depth first, with a stack of its own: a chain of imports may be longer than the call stack allows. */
function producersFirst(ids: string[], leaving: Map<string, Link[]>): string[] {
  const seen = new Set<string>();
  const finished: string[] = [];
  const trail: { id: string; onward: Iterator<Link, undefined> }[] = [];
  const visit = (id: string): void => {
    if (!seen.has(id)) trail.push({ id, onward: (leaving.get(id) ?? []).values() });
    seen.add(id);
  };
  for (const id of ids) {
    visit(id);
    for (let step = trail.at(-1); step; step = trail.at(-1)) {
      const link = step.onward.next().value;
      if (link) visit(link.to);
      else finished.push(trail.pop()?.id ?? id);
    }
  }
  return finished.reverse();
}
