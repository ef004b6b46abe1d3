import { CARD, type Point } from './layout.ts';

const MARGIN = 32;
const LEAST_SCALE = 0.01;
const MOST_SCALE = 2;
/** Below this, text cannot be read and cards are drawn as tiles of colour. */
const LEGIBLE = 0.42;
const DRAG_THRESHOLD = 4;

/** Pans and zooms the world within the canvas. */
export class Viewport {
  readonly #canvas: HTMLElement;
  readonly #world: HTMLElement;
  #view = { x: 0, y: 0, scale: 1 };
  #size = { width: 1, height: 1 };
  /** Until the user moves it, the view keeps the whole graph visible. */
  #fitted = true;

  constructor(canvas: HTMLElement, world: HTMLElement) {
    this.#canvas = canvas;
    this.#world = world;
    canvas.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener('pointerdown', (event) => this.#drag(event));
    new ResizeObserver(() => this.#fitted && this.fit()).observe(canvas);
  }

  get aspect(): number {
    return this.#canvas.clientWidth / Math.max(1, this.#canvas.clientHeight);
  }

  resize(width: number, height: number): void {
    this.#size = { width, height };
    if (this.#fitted) this.fit();
  }

  fit(): void {
    const { clientWidth, clientHeight } = this.#canvas;
    const { width, height } = this.#size;
    const scale = clamp(Math.min(1, (clientWidth - 2 * MARGIN) / width, (clientHeight - 3 * MARGIN) / height));
    this.#show((clientWidth - width * scale) / 2, (clientHeight - MARGIN / 2 - height * scale) / 2, scale);
    this.#fitted = true;
  }

  zoom(factor: number, about: Point = { x: this.#canvas.clientWidth / 2, y: this.#canvas.clientHeight / 2 }): void {
    const { x, y, scale } = this.#view;
    const ratio = clamp(scale * factor) / scale;
    this.#show(about.x - (about.x - x) * ratio, about.y - (about.y - y) * ratio, scale * ratio);
  }

  /** Brings a card to the middle, unless it can be read where it is. */
  reveal(place: Point): void {
    const { clientWidth, clientHeight } = this.#canvas;
    const { x, y, scale } = this.#view;
    const [left, middle] = [x + place.x * scale, y + place.y * scale];
    const inSight =
      left >= 0 && left + CARD.width * scale <= clientWidth && middle >= MARGIN && middle <= clientHeight - MARGIN;
    if (inSight && scale >= LEGIBLE) return;
    const next = scale < LEGIBLE ? 0.9 : scale;
    this.#show(clientWidth / 2 - (place.x + CARD.width / 2) * next, clientHeight / 2 - place.y * next, next);
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const { left, top } = this.#canvas.getBoundingClientRect();
    const { x, y, scale } = this.#view;
    // A pinch on a touchpad arrives as a wheel with Ctrl held.
    if (!event.ctrlKey && !event.metaKey) return this.#show(x - event.deltaX, y - event.deltaY, scale);
    const step = Math.max(-30, Math.min(30, event.deltaY));
    this.zoom(Math.exp(-step / 100), { x: event.clientX - left, y: event.clientY - top });
  }

  #drag(down: PointerEvent): void {
    if (down.button !== 0 || !down.isPrimary) return;
    const start = this.#view;
    const dragging = new AbortController();
    const move = (event: PointerEvent): void => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (this.#view === start && Math.hypot(dx, dy) < DRAG_THRESHOLD) return;
      // The click that ends a drag then goes to the canvas, and not to the card under the pointer.
      this.#canvas.setPointerCapture(down.pointerId);
      this.#show(start.x + dx, start.y + dy, start.scale);
    };
    addEventListener('pointermove', move, { signal: dragging.signal });
    for (const end of ['pointerup', 'pointercancel']) {
      addEventListener(end, () => dragging.abort(), { signal: dragging.signal });
    }
  }

  #show(x: number, y: number, scale: number): void {
    this.#view = { x, y, scale };
    this.#fitted = false;
    this.#world.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`;
    this.#world.classList.toggle('far', scale < LEGIBLE);
  }
}

function clamp(scale: number): number {
  return Math.max(LEAST_SCALE, Math.min(MOST_SCALE, scale));
}
