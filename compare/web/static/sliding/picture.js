// The user's picture for the sliding tiles. It never leaves the browser.

import { KeptFile } from "../files.js";
import { Refusal } from "../server.js";

export class Picture {
  address = null;

  constructor(panel, onChange) {
    const use = async () => this.#open(await kept.file).then(onChange);
    const chosen = () => panel.run("Opening the picture", use);
    const kept = new KeptFile(panel, "picture", Infinity, chosen);
    // If the saved file was no picture, the user was told so when they chose it.
    use().catch(() => {});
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
