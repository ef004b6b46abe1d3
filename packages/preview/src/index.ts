export { BUILTIN_KINDS } from './builtin-kinds.ts';
export { substanceOf, type Change } from './change.ts';
export { FilesSource } from './files-source.ts';
export type { Forecast, MemberChange, OutputChange } from './forecast.ts';
export { observe } from './observe.ts';
export { preview, type Previewed } from './preview.ts';
