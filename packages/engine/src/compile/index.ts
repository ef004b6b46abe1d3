export { groupFault } from './api.ts';
export { compileBody, faultsOf } from './compile.ts';
export { hint } from './compiler.ts';
export { hasExpression } from './member.ts';
export { writes, type CompiledMember, type Program } from './program.ts';
