import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { pageAssets } from '../packages/cli/src/ui/assets.ts';

const ROOT = join(import.meta.dirname, '..');

/** Bundled CommonJS dependencies call `require` for Node's own modules. */
const REQUIRE = "import { createRequire as _require } from 'node:module'; const require = _require(import.meta.url);";

/** From source the page is built when it is served. The bundle holds it ready made. */
const BUILT_PAGE: Plugin = {
  name: 'built-page',
  setup: (bundler) =>
    bundler.onLoad({ filter: /cli[\\/]src[\\/]ui[\\/]assets\.ts$/ }, async () => ({
      contents: `export const pageAssets = async () => (${JSON.stringify(await pageAssets())});`,
    })),
};

/** Bundles the program into `dist`, in chunks, so that each command loads only what it uses. */
export async function bundle(dist: string): Promise<void> {
  rmSync(dist, { recursive: true, force: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: { main: 'packages/cli/src/main.ts', api: 'packages/api/src/published.ts' },
    outdir: dist,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node22.19',
    banner: { js: REQUIRE },
    plugins: [BUILT_PAGE],
    logLevel: 'silent',
  });
}
