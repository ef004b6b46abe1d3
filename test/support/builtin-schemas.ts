import { schemaOfBuiltin } from '@stackwire/preview';

export const POD = (await schemaOfBuiltin({ apiVersion: 'v1', kind: 'Pod' }))!;
export const CRON_JOB = (await schemaOfBuiltin({ apiVersion: 'batch/v1', kind: 'CronJob' }))!;
