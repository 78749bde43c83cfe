// Plays a sequence of positions, with pause, step and a slider.

import { named, part } from "./dom.js";

export class Player {
  #film = null;
  #position = 0;
  #frame = null;

  /** `onClose` is called when the user closes it. */
  constructor(panel, onClose) {
    this.root = part(panel.root, "player");
    this.caption = this.root.querySelector(".caption");
    this.slider = named(this.root, "position");
    this.toggle = named(this.root, "play");
    const click = (name, listener) => named(this.root, name).addEventListener("click", listener);
    click("play", () => (this.#frame === null ? this.#play() : this.#pause()));
    click("back", () => this.#stopAt(this.#position - 1));
    click("step", () => this.#stopAt(this.#position + 1));
    const dismiss = () => {
      this.close();
      onClose();
    };
    click("close", dismiss);
    panel.onKey(({ key }) => {
      if (key !== "Escape" || !this.open) return;
      if (this.#frame === null) dismiss();
      else this.#pause();
    });
    this.slider.addEventListener("focus", () => this.#pause());
    this.slider.addEventListener("input", () => this.#stopAt(this.slider.valueAsNumber));
  }

  get open() {
    return !this.root.hidden;
  }

  /** `show(position)` draws any position from 0 to `length`, and returns its caption. */
  load(length, show, position = 0) {
    this.#film = { length, show };
    this.slider.max = length;
    this.root.hidden = false;
    this.#stopAt(position);
  }

  /** Play what is loaded, from its beginning. */
  start() {
    this.#stopAt(0);
    this.#play();
    this.root.scrollIntoView({ block: "nearest" });
  }

  close() {
    this.#pause();
    this.root.hidden = true;
  }

  #play() {
    if (this.#position === this.#film.length) this.#go(0);
    this.toggle.textContent = "Pause";
    this.caption.ariaLive = "off";
    let [before, owed] = [null, 0];
    const advance = (now) => {
      // A tab in the background gets no frames, and must not leap ahead on its return.
      owed += (Math.min(now - (before ?? now), 250) / 1000) * named(this.root, "speed").value;
      before = now;
      if (owed >= 1) this.#go(this.#position + Math.floor(owed));
      owed %= 1;
      if (this.#position === this.#film.length) this.#pause();
      else this.#frame = requestAnimationFrame(advance);
    };
    this.#frame = requestAnimationFrame(advance);
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.toggle.textContent = "Play";
    this.caption.ariaLive = "polite";
  }

  #stopAt(position) {
    this.#pause();
    this.#go(position);
  }

  #go(position) {
    this.#position = Math.max(0, Math.min(position, this.#film.length));
    this.slider.value = this.#position;
    this.caption.textContent = this.#film.show(this.#position);
  }
}
