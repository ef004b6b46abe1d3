import { pageAssets } from '@stackwire/cli/ui/assets';
import { serve } from '@stackwire/cli/ui/server';
import { chromium } from 'playwright-core';
import { afterAll, describe } from 'vitest';
import { Daemon } from '../../tools/cluster/daemon.ts';
import { eventually, expect, test } from '../support/harness.ts';
import { templateManifest } from '../support/manifests.ts';
import { appliesMap } from '../support/members.ts';
import { inPhase } from '../support/rollouts.ts';
import { signIn, VIEWER } from '../support/sign-in.ts';
import { systemProgram } from '../../tools/cluster/system-programs.ts';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';

const executablePath = systemProgram('chromium');
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const EVERYWHERE = { namespaces: ['*'] };

let browser;
const daemons = [];
afterAll(async () => {
  await Promise.all(daemons.map((daemon) => daemon.kill()));
  await (await browser)?.close();
});

async function startUi(scene, env = scene.cluster.env) {
  const ui = new Daemon(temporaryFolder(), 'ui');
  daemons.push(ui);
  ui.start(process.execPath, [scene.program, 'ui'], env);
  await ui.until(async () => expect(ui.log()).toContain('http://127.0.0.1:'));
  return { ui, url: /http:\S+/.exec(ui.log())[0] };
}

async function open(url) {
  const page = await (await (browser ??= chromium.launch({ executablePath, args: QUIET }))).newPage();
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(new URL(url).origin) || faults.push(request.url()));
  await page.goto(url);
  const card = (key, state = '') => page.locator(`.card[data-select="${key}"]${state && `[data-state=${state}]`}`);
  const shows = (selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();
  return { page, faults, card, shows };
}

async function firstEventOf(url) {
  let text = '';
  for await (const chunk of (await fetch(`${url}events`)).body.pipeThrough(new TextDecoderStream())) {
    if (/^data: .*\n/m.test((text += chunk))) break;
  }
  return text;
}

test('the page is told what an older revision declares, and the advice that fits its user', async ({ scene }) => {
  const team = await scene.tenant('team', []);
  const name = scene.named('web');
  const edit = (output) =>
    scene.objects.put(
      templateManifest(name, { rollout: { steps: [{ approval: true }] }, outputs: [{ name: output }] }),
    );
  await edit('older');
  await inPhase(scene.objects, `StackTemplate/${name}`, 'Complete');
  await team.stack('refused', { resources: [appliesMap('env')] });
  await team.stack('web', { templateRef: { name }, suspend: true });
  await team.stack('user', { imports: [{ name: 'older' }] });
  await edit('newer');
  await inPhase(scene.objects, `StackTemplate/${name}`, 'AwaitingApproval');
  const { url } = await startUi(scene);
  await eventually(async () => {
    const text = await firstEventOf(url);
    const { changed } = JSON.parse(/^data: (.*)/m.exec(text)[1]).stacks;
    const view = (stack) => changed.find(({ key }) => key === `${team.name}/${stack}`);
    expect(view('user').imports[0].producer).toBe(`${team.name}/web`);
    expect(view('refused').causes[0].advice).toContain('Grant the right');
  });
});

test('an Output that is too deep to print does not stop the page', async ({ scene }) => {
  const team = await scene.tenant();
  const abyss = `${'{"a":'.repeat(9000)}1${'}'.repeat(9000)}`;
  const output = `{"apiVersion":"stackwire.dev/v1alpha1","kind":"Output","metadata":{"name":"deep"},"spec":{"values":${abyss}}}`;
  const path = `/apis/stackwire.dev/v1alpha1/namespaces/${team.name}/outputs`;
  await scene.cluster.kubectl(['create', '--raw', path, '-f', '-'], output);
  await team.stack('web', { imports: [{ name: 'deep' }] });
  const { url } = await startUi(scene);
  await eventually(async () => {
    const text = await firstEventOf(url);
    expect(text).toContain('(nested too deep to show)');
  });
  await team.delete('Output/deep');
});

describe.skipIf(!executablePath)('in Chromium', () => {
  test('the page shows the graph and the root cause, by keyboard too, and follows changes', async ({ scene }) => {
    const [data, shop] = await scene.tenants('data', 'shop');
    const markup = '<img src=x onerror=alert(1)>';
    await data.stack('base', {
      resources: [{ name: 'source', read: { apiVersion: 'v1', kind: 'ConfigMap', name: 'absent' } }],
      outputs: [{ name: 'db', values: { note: markup }, secretValues: { password: 'hunter2' }, exportTo: EVERYWHERE }],
    });
    await shop.stack('web', { imports: [{ name: 'db', namespace: data.name }] });
    await shop.stack('gated', { checks: [{ name: 'semaphore', expression: false, message: markup }] });
    const [base, web, gated] = [`${data.name}/base`, `${shop.name}/web`, `${shop.name}/gated`];
    const { url } = await startUi(scene);
    const { page, faults, card, shows } = await open(`${url}#search=${scene.id}`);

    await Promise.all([card(base, 'Waiting').waitFor(), card(web, 'Waiting').waitFor()]);
    expect((await card(base).boundingBox()).x).toBeLessThan((await card(web).boundingBox()).x);
    await card(gated, 'Failed').click();
    await shows('#panel .cause', markup);

    await page.keyboard.press('/');
    await page.keyboard.insertText(web);
    await card(gated).waitFor({ state: 'detached' });
    await page.keyboard.press('Enter');
    await shows('#panel h2', 'web');
    await shows('#panel .cause', 'absent does not exist');
    await page.keyboard.press('ArrowLeft');
    await shows('#panel h2', 'base');

    await data.configMap('absent', {});
    await card(web, 'Ready').waitFor();
    await shows('#panel .values', markup);
    await shows('#panel .values', 'password');
    expect(await card(base).evaluate((element) => element === document.activeElement)).toBe(true);
    const everything = await page.evaluate(
      () => new Promise((resolve) => (new EventSource('events').onmessage = ({ data }) => resolve(data))),
    );
    expect(everything).toContain(base);
    expect(everything).not.toMatch(new RegExp(`hunter2|${btoa('hunter2')}`));

    await page.getByLabel('Namespace', { exact: true }).selectOption(data.name);
    await page.getByRole('searchbox').fill('');
    expect(await page.locator('.card').count()).toBe(1);
    await page.getByLabel('Namespace', { exact: true }).selectOption(shop.name);
    await card(gated).waitFor();
    await shop.delete('Stack/gated');
    await card(gated).waitFor({ state: 'detached' });

    const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await ground();
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await ground()).not.toBe(light);
    await page.getByLabel('Switch between light and dark').click();
    expect(await ground()).toBe(light);
    expect(faults).toEqual([]);
    await page.close();
  });

  test('a user of one namespace sees that one, and is told when the cluster or the command is lost', async ({
    scene,
  }) => {
    const [data, shop] = await scene.tenants('data', 'shop');
    await data.stack('base', { outputs: [{ name: 'db', exportTo: EVERYWHERE }] });
    await shop.stack('web', { imports: [{ name: 'db', namespace: data.name }] });
    const proxy = await scene.startProxy();
    const { ui, url } = await startUi(scene, await signIn(scene.cluster, shop, VIEWER, proxy.url));
    const { page, card, shows } = await open(url);
    await card(`${shop.name}/web`, 'Ready').waitFor();
    await shows('.card', 'not visible from here');
    expect(await page.locator('.card').count()).toBe(2);
    expect(await page.getByRole('alert').textContent()).toBe('');

    const restore = proxy.intercept(() => 'reset');
    proxy.resetConnections();
    await shows('#banner', 'Lost the cluster');
    await shop.stack('meanwhile', {});
    restore();
    await card(`${shop.name}/meanwhile`, 'Ready').waitFor();
    await shows('#connection', 'Live');
    expect(proxy.requests.filter(({ method, path }) => method !== 'GET' || path.includes('/secrets'))).toEqual([]);

    ui.signal('SIGINT');
    expect(await ui.exit).toBe(0);
    await shows('#banner', 'Is the command still running?');
    await page.close();
  });

  test('among 1,000 Stacks, one is found and can be read', async () => {
    const keyOf = (index) => `team-${index % 20}/app-${index}`;
    const changed = Array.from({ length: 1000 }, (_, index) => ({
      key: keyOf(index),
      namespace: `team-${index % 20}`,
      name: `app-${index}`,
      state: 'Ready',
      reason: 'Resolved',
      notices: [],
      resources: [],
      checks: [],
      outputs: [],
      waitsFor: [],
      causes: [],
      imports: [0, index >> 2]
        .slice(0, index)
        .map((from) => ({ name: 'db', message: '', output: keyOf(from), producer: keyOf(from) })),
    }));
    const server = await serve(0, await pageAssets(), (send) => {
      send({ whole: true, health: {}, stacks: { changed, removed: [] }, outputs: { changed: [], removed: [] } });
      return () => {};
    });
    const { page, faults, card, shows } = await open(`http://127.0.0.1:${server.address().port}/`);
    await eventually(async () => expect(await page.locator('.card').count()).toBe(1000));
    await page.getByRole('searchbox').fill('app-777');
    await page.keyboard.press('Enter');
    await shows('#panel h2', 'app-777');
    expect(await page.locator('.card').count()).toBe(6);
    expect((await card(keyOf(777)).boundingBox()).width).toBeGreaterThan(88);
    expect(faults).toEqual([]);
    await page.close();
    server.close();
  });
});
