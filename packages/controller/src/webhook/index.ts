export { readBundle } from './certificate.ts';
export { ROTATION_TIMES } from './rotation.ts';
export { startWebhook } from './webhook.ts';
