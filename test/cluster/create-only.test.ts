import { test } from '../support/harness.ts';
import { applies } from '../support/members.ts';

test('a create-only field inside an atomic list keeps what others set, while the rest follows', async ({ scene }) => {
  const team = await scene.tenant();
  // A Pod template's tolerations are one field to server-side apply.
  const pods = (...tolerations) => ({ template: { spec: { containers: [{ name: 'a', image: 'a' }], tolerations } } });
  const toleration = (key, tolerationSeconds) => ({ key, operator: 'Exists', effect: 'NoExecute', tolerationSeconds });
  const want = (...tolerations) => {
    const manifest = { apiVersion: 'v1', kind: 'PodTemplate', metadata: { name: 'pods' }, ...pods(...tolerations) };
    const createOnly = ['template.spec.tolerations[*].tolerationSeconds'];
    return team.stack('app', { resources: [applies(manifest, { createOnly })] });
  };
  await want(toleration('old', 10));
  await team.expect('PodTemplate/pods', pods(toleration('old', 10)));

  await team.patch('PodTemplate/pods', pods(toleration('old', 99)));
  await want(toleration('renamed', 20), toleration('added', 30));
  await team.ready('app');
  await team.expect('PodTemplate/pods', pods(toleration('renamed', 99), toleration('added', 30)));
});
