import { ownMessage, partsOf, signOf, verdictOf, type Part } from '../status/signs.ts';
import type { StackView } from '../topology/view.ts';
import { paint, printLine, widthOf, wrap, type Span } from '../terminal.ts';

export interface Progress {
  show(view: StackView): void;
  /** Leaves the cursor where the verdict goes. */
  end(): void;
}

export function startProgress(): Progress {
  return process.stdout.isTTY && process.env['TERM'] !== 'dumb' ? liveProgress() : plainProgress();
}

function lineOf(part: Part): Span[] {
  const message = ownMessage(part);
  return [
    signOf(part.state),
    ` ${part.noun} ${part.name}  `,
    verdictOf(message ? part : { ...part, reason: '' }),
    message ? `: ${message}` : '',
  ];
}

/** For a log: a line whenever a part's state changes. */
function plainProgress(): Progress {
  const told = new Map<string, string>();
  const tell = (subject: string, line: Span[]): void => {
    if (told.get(subject) !== JSON.stringify(line)) printLine(line);
    told.set(subject, JSON.stringify(line));
  };
  return {
    show: (view) => {
      if (view.state === 'Unknown') return;
      const parts = partsOf(view);
      for (const part of parts) tell(`${part.noun} ${part.name}`, lineOf(part));
      if (view.state === 'Waiting' && !parts.some(ownMessage)) {
        tell('', [signOf(view.state), ' ', verdictOf(view), `: ${view.message}`]);
      }
    },
    end: () => undefined,
  };
}

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;

/** For a terminal: the parts, redrawn in place, and gone at the end. */
function liveProgress(): Progress {
  const { stdout } = process;
  const began = performance.now();
  let view: StackView | undefined;
  let height = 0;
  const erase = (): void => {
    if (height > 0) stdout.write(`\u001b[${height}A\r\u001b[J`);
    height = 0;
  };
  const draw = (): void => {
    const elapsed = performance.now() - began;
    const parts = view && view.state !== 'Unknown' ? partsOf(view) : [];
    const open = parts.filter(({ state }) => state === 'Waiting' || state === 'Failed');
    // A line that has scrolled off, or has wrapped, could not be erased.
    const room = Math.max(1, (stdout.rows || 24) - 3);
    const shown = parts.length <= room ? parts : open.slice(0, room);
    const standing =
      parts.length > 0 ? `${parts.length - open.length} of ${parts.length} ready` : (view?.message ?? '');
    const footer = [
      paint('cyan', SPINNER.charAt(Math.floor(elapsed / FRAME_MS) % SPINNER.length)),
      ` ${Math.floor(elapsed / 1000)}s  `,
      paint('dim', standing),
    ];
    stdout.cork();
    erase();
    stdout.write('\u001b[?7l');
    for (const line of [...shown.map(lineOf), footer]) {
      const [first = [], second] = wrap(line, '', widthOf() - 1);
      printLine(second ? [...first, '…'] : first);
      height++;
    }
    stdout.write('\u001b[?7h');
    stdout.uncork();
  };
  const timer = setInterval(draw, FRAME_MS);
  return {
    show: (latest) => void (view = latest),
    end: () => {
      clearInterval(timer);
      erase();
    },
  };
}
