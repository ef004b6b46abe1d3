// npm runs this before it packs a checkout or installs from a git URL. Then there may be neither pnpm nor node_modules.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const { npm_command: command, npm_config_user_agent: agent = '' } = process.env;

function run(program, args) {
  // npm hands down its own settings, and a global install's would make ours global too.
  const env = { ...process.env, npm_config_global: 'false', npm_config_location: 'project' };
  // npm may be printing JSON, so our output goes to stderr.
  const { status, error } = spawnSync(program, args, { env, stdio: ['ignore', 2, 2] });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

// A contributor must be able to install and change dependencies in code that does not build.
const managesDependencies = ['install', 'add', 'remove', 'update', 'dedupe'].includes(command);
if (agent.startsWith('pnpm/') && managesDependencies && existsSync('.git')) process.exit(0);

if (!process.features.typescript) {
  console.error(`Building stackwire needs Node.js 22.19 or later; this is ${process.versions.node}`);
  process.exit(1);
}
if (!existsSync('packages/cli/node_modules')) {
  const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));
  const flags = ['--frozen-lockfile', '--ignore-scripts', '--prod=false', '--config.confirm-modules-purge=false'];
  run(process.execPath, [process.env.npm_execpath, 'exec', '--yes', '--', packageManager, 'install', ...flags]);
}
run(process.execPath, ['scripts/build.ts']);
