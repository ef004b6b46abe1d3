import { Tenant } from '../../tools/cluster/tenant.ts';
import { deploy, prepare } from '../recipes/play.ts';
import { expect, podsOf, workloadTest } from '../support/harness.ts';

workloadTest(
  'password-rotation: a login goes through staging first, and a refused one no further',
  async ({ scene }) => {
    await prepare(scene.cluster, 'password-rotation');
    await deploy(scene.cluster, 'password-rotation');
    const [data, staging, production] = ['data', 'staging', 'production'].map(
      (name) => new Tenant(scene.cluster.admin, `ledger-${name}`),
    );
    const rollout = (...args) => scene.cli(['rollout', ...args, 'output/db', '-n', data.name]);
    const inPhase = (phase) => data.expect('Output/db', { status: { rollout: { phase } } });
    const rotate = (username, password) => data.patch('Secret/ledger-login', { stringData: { username, password } });
    const hasLogin = (team, user, password) =>
      team.expect('Secret/ledger-db', { data: { PGUSER: btoa(user), PGPASSWORD: btoa(password) } });
    const podNames = async (team) =>
      (await podsOf(team, 'app=ledger'))
        .filter(({ metadata }) => !metadata.deletionTimestamp)
        .map(({ metadata }) => metadata.name);
    const tune = async (edit) => {
      const { outputs } = (await data.get('Stack/db')).spec;
      edit(outputs[0].rollout);
      await data.patch('Stack/db', { spec: { outputs } });
      await data.ready('db');
    };
    await Promise.all([staging.ready('ledger'), production.ready('ledger')]);
    await tune((policy) => (policy.steps[0].soak = '1s'));
    const [[oldStaging], oldProduction] = [await podNames(staging), await podNames(production)];

    await rotate('ledger_b', 'second-password');
    await inPhase('AwaitingApproval');
    await hasLogin(staging, 'ledger_b', 'second-password');
    await hasLogin(production, 'ledger_a', 'first-password');
    expect(await podNames(staging)).not.toContain(oldStaging);
    expect(await podNames(production)).toEqual(oldProduction);

    expect((await rollout('approve')).code).toBe(0);
    expect((await rollout('status', '--wait')).code).toBe(0);
    await hasLogin(production, 'ledger_b', 'second-password');
    const newProduction = await podNames(production);
    expect(newProduction).not.toContain(oldProduction[0]);

    // Staging's next Pods do not start, so it is never Ready with the next login.
    await staging.put({
      apiVersion: 'v1',
      kind: 'ResourceQuota',
      metadata: { name: 'none' },
      spec: { hard: { pods: '0' } },
    });
    await staging.setStatus('ResourceQuota/none', { hard: { pods: '0' }, used: { pods: '1' } });
    await tune((policy) => (policy.progressDeadline = '3s'));
    await rotate('ledger_a', 'mistyped-password');
    await inPhase('RolledBack');
    await hasLogin(staging, 'ledger_b', 'second-password');
    expect(await podNames(production)).toEqual(newProduction);

    const { stdout } = await rollout('history');
    expect(stdout).toContain('password: (sensitive) -> (sensitive)');
    expect(stdout).not.toMatch(/-password|ledger_/);
    await scene.assertNoLeak('second-password');
  },
);
