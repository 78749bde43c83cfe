// The user's picture for the sliding tiles. It never leaves the browser.

import { Refusal } from "../server.js";
import { keepFile } from "../settings.js";

export class Picture {
  address = null;

  constructor(panel, onChange) {
    const use = () => this.#open(panel.field("picture").files[0]).then(onChange);
    panel.on("picture", "change", () => panel.run("Opening the picture", use));
    // If the saved file was no picture, the user was told so when they chose it.
    keepFile(panel, "picture")
      .then(use)
      .catch(() => {});
  }

  async #open(file) {
    if (!file) return;
    const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
    await image.decode().catch(() => {
      URL.revokeObjectURL(image.src);
      throw new Refusal("this browser cannot show that file as a picture", "picture");
    });
    if (this.address) URL.revokeObjectURL(this.address);
    this.address = image.src;
  }
}
