// A field on the page: the camera's picture from straight above, or drawn turf, under marks in millimetres.

import { fill, h, redraw, svg } from "../dom.js";
import { wholeField } from "./geometry.js";
import { turf } from "./turf.js";

export class FieldCanvas {
  #picture = h("canvas");
  #turf = svg("g", { class: "turf" });
  #marks = svg("g");
  pointerLayer = svg("g");
  #svg = svg("svg", { "aria-hidden": "true" }, this.#turf, this.#marks, this.pointerLayer);
  element = h("div", { class: "field" }, this.#picture, this.#svg);

  #lookAt({ left, right, bottom, top }) {
    this.#svg.setAttribute("viewBox", `${left} ${-top} ${right - left} ${top - bottom}`);
    this.element.style.setProperty("--shape", (right - left) / (top - bottom));
  }

  /** Shows the part `shown` of a picture whose edges lie at `extent`. */
  showPicture(bitmap, extent, shown = extent) {
    const pixelsPerMm = bitmap.width / (extent.right - extent.left);
    const canvas = this.#picture;
    canvas.width = (shown.right - shown.left) * pixelsPerMm;
    canvas.height = (shown.top - shown.bottom) * pixelsPerMm;
    const [x, y] = [(extent.left - shown.left) * pixelsPerMm, (shown.top - extent.top) * pixelsPerMm];
    canvas.getContext("2d").drawImage(bitmap, x, y);
    this.element.classList.add("pictured");
    this.#lookAt(shown);
  }

  showTurf(field, game, shown = wholeField(field)) {
    const ends = game && [game.teams, game.possession, game.direction];
    redraw(this.#turf, [field, ends], () => turf(field, game));
    this.element.classList.remove("pictured");
    this.#lookAt(shown);
  }

  mark(...marks) {
    fill(this.#marks, marks);
  }

  /** Where a pointer event lies, in millimetres. */
  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#svg.getScreenCTM().inverse());
    return { x, y: -y };
  }
}
