// The camera's picture with four corners to drag, or to nudge with the arrow keys.

import { fill, svg } from "./dom.js";

const NAMES = ["Bottom left", "Bottom right", "Top right", "Top left"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SETTLE_MS = 500;

export class CornerPicker {
  #lines = svg("g", { class: "fitted" });
  #settling;

  /** `onmoved` is called once the picture is there, and whenever the corners have come to rest. */
  constructor(pictureUrl, { size: [width, height], corners }, onmoved) {
    this.corners = corners.map((corner) => [...corner]);
    this.size = [width, height];
    this.onmoved = onmoved;
    this.element = svg(
      "svg",
      { class: "picture corners", viewBox: `0 0 ${width} ${height}` },
      // Pixel (0, 0) is that pixel's centre.
      svg("image", { href: pictureUrl, x: -0.5, y: -0.5, width, height, onload: onmoved, onerror: onmoved }),
      this.#lines,
      NAMES.map((name, index) => this.#handle(name, index, width / 28)),
    );
  }

  showLines(lines) {
    fill(
      this.#lines,
      lines.map((points) => svg("polyline", { points: points.join(" ") })),
    );
  }

  #handle(name, index, radius) {
    const handle = svg(
      "g",
      { class: "corner", tabindex: 0, role: "button", "aria-label": `${name} corner` },
      svg("circle", { r: radius }),
      svg("path", { d: `M${-radius} 0H${radius}M0 ${-radius}V${radius}` }),
    );
    const draw = () => handle.setAttribute("transform", `translate(${this.corners[index]})`);
    const moveBy = (...steps) => {
      this.corners[index] = this.corners[index].map((at, axis) =>
        Math.max(0, Math.min(this.size[axis] - 1, at + steps[axis])),
      );
      draw();
      this.showLines([[...this.corners, this.corners[0]]]);
      clearTimeout(this.#settling);
      this.#settling = setTimeout(this.onmoved, SETTLE_MS);
    };
    let last;
    handle.addEventListener("pointerdown", (event) => {
      last = event;
      handle.setPointerCapture(event.pointerId);
    });
    handle.addEventListener("pointermove", (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const scale = this.element.getScreenCTM().a;
      moveBy((event.clientX - last.clientX) / scale, (event.clientY - last.clientY) / scale);
      last = event;
    });
    handle.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      moveBy(...ARROWS[event.key].map((way) => way * (event.shiftKey ? 10 : 1)));
    });
    draw();
    return handle;
  }
}
