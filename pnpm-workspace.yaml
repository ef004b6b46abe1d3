packages:
  - packages/*
  - test
  - tools
onlyBuiltDependencies:
  - esbuild
patchedDependencies:
  '@marcbachmann/cel-js': packages/expr/patches/@marcbachmann__cel-js.patch
