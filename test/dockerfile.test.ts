import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inRepository } from '../tools/cluster/repository.ts';

test('the image is built with the release of Node that the tests use', () => {
  const [, version] = /nodejs=([\d.]+)/.exec(readFileSync(inRepository('scripts/install-tools.sh'), 'utf8'));
  expect(readFileSync(inRepository('Dockerfile'), 'utf8')).toContain(`ARG BUILD_IMAGE=node:${version}-`);
});
