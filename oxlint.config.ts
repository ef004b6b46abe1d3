import { defineConfig, type OxlintOverride } from 'oxlint';

/** The packages that each may import. */
const IMPORTS = {
  expr: [],
  api: ['expr'],
  kube: ['api', 'expr'],
  engine: ['api', 'expr'],
  preview: ['engine', 'kube', 'api', 'expr'],
  controller: ['preview', 'engine', 'kube', 'api', 'expr'],
  cli: ['preview', 'engine', 'kube', 'api', 'expr'],
};

/** A package's `exports` name its entry points, and no other path into it resolves. */
function allow(files: string, packages: string[]): OxlintOverride {
  const patterns = [
    {
      group: ['@stackwire/**', ...packages.flatMap((name) => [`!@stackwire/${name}`, `!@stackwire/${name}/*`])],
      message: 'Imports point one way: see docs/architecture.md.',
    },
    { regex: `^(\\.\\./)+(${Object.keys(IMPORTS).join('|')})/src/`, message: 'Import another package by its name.' },
  ];
  return { files: [files], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig({
  plugins: ['typescript', 'oxc', 'unicorn', 'import'],
  categories: { correctness: 'error' },
  rules: {
    curly: ['error', 'multi-line'],
    eqeqeq: ['error', 'smart'],
    'prefer-const': 'error',
    'import/no-cycle': 'error',
    'import/no-duplicates': 'error',
    'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
    'typescript/no-explicit-any': 'error',
    'typescript/no-floating-promises': 'error',
    'typescript/no-misused-promises': 'error',
    'unicorn/prefer-node-protocol': 'error',
  },
  overrides: [
    ...Object.entries(IMPORTS).map(([name, packages]) => allow(`packages/${name}/src/**`, packages)),
    allow('packages/cli/src/commands/controller.ts', [...IMPORTS.cli, 'controller']),
    { files: ['**/*.js'], rules: { 'typescript/explicit-function-return-type': 'off' } },
    { files: ['test/**', 'tools/**', '**/*.test.ts'], rules: { 'typescript/no-explicit-any': 'off' } },
    { files: ['**/*.test.ts'], rules: { 'typescript/explicit-function-return-type': 'off' } },
  ],
});
