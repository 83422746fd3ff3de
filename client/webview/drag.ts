/** A press that moves less is a click. */
const LEAST_DRAG = 4;

/** Reports how far the mouse is dragged over an element. The click that ends a drag is dropped. */
export function onDrag(area: HTMLElement, move: (right: number, down: number) => void): void {
  let last: { x: number; y: number } | undefined;
  area.addEventListener("pointerdown", (event) => {
    if (event.button === 0 && event.pointerType === "mouse") last = event;
  });
  area.addEventListener("pointermove", (event) => {
    if (!last || event.buttons !== 1) return void (last = undefined);
    const [right, down] = [event.x - last.x, event.y - last.y];
    if (!area.hasPointerCapture(event.pointerId) && Math.hypot(right, down) < LEAST_DRAG) return;
    area.setPointerCapture(event.pointerId);
    last = event;
    move(right, down);
  });
}
