export { BUILTIN_KINDS, schemaOfBuiltin } from './builtin-kinds.ts';
export { filledCatalog, listingOf, type Listing } from './catalog-listing.ts';
export { substanceOf, type Change } from './change.ts';
export { FilesSource } from './files-source.ts';
export type { Forecast, MemberChange, OutputChange } from './forecast.ts';
export { BUILTIN_VERSION } from './generated/kinds.ts';
export { observe } from './observe.ts';
export { preview, type Previewed } from './preview.ts';
export { judgeField, unknownFields } from './unknown-fields.ts';
