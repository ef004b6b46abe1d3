import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';

/** Vitest kills its workers, so their temporary folders go inside one that the main process removes. */
export default function setUp(): void {
  process.env.STACKWIRE_TEST_FOLDER = temporaryFolder();
  // The tests start the same program hundreds of times.
  process.env.NODE_COMPILE_CACHE = temporaryFolder();
  // Kubernetes' programs then spend less of the few cores on collecting garbage.
  process.env.GOGC = '400';
}
