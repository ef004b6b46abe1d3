import { writeYaml } from '../../packages/expr/src/yaml.ts';
import { alertGroups } from './monitoring/alerts.ts';
import { dashboard } from './monitoring/dashboard.ts';

export default async function generate(): Promise<Record<string, string>> {
  const notice = '# Generated from tools/generate/monitoring by ./dev generate.\n';
  return {
    'charts/stackwire/files/dashboard.json': `${JSON.stringify(dashboard(), null, 2)}\n`,
    'charts/stackwire/files/alerts.yaml': notice + writeYaml({ groups: alertGroups() }),
  };
}
