// Starts the single file's script.

import { unpacked } from "./core/packed";

void unpacked(document.getElementById("script"))
  .text()
  .then((text) => document.body.append(Object.assign(document.createElement("script"), { text })));
