// Files coming in, by drop, choice or address, and going out as downloads.
import { DROP_FILE, DROP_TEXT } from "./program.js";
import { clearTrouble, showTrouble } from "./trouble.js";

const MOST_BYTES = 256 << 20;
const DROPPED = "/dropped/";
const chooser = document.getElementById("chooser");
const addresses = new Map();  // Of the fetched files, by their paths.

function refuseLarge(name, bytes) {
  if (bytes > MOST_BYTES) throw new Error(`${name} is larger than the limit of 256 MiB`);
}

function store(files, folder, name, bytes) {
  files.mkdirTree(folder);
  files.writeFile(folder + name, new Uint8Array(bytes), { canOwn: true });
  return folder + name;
}

export const addressOf = (path) => addresses.get(path) ?? path;

// Returns its path in the program's files.
export async function fetchFile(address, files) {
  if (address.startsWith(DROPPED)) {
    if (files.analyzePath(address).exists) return address;
    throw new Error(`${address.slice(DROPPED.length)} is a file on a computer. Drop it here again`);
  }
  const url = new URL(address, location.href);
  if (url.origin !== location.origin)
    throw new Error(`${address} is on another site. Put it beside this page, or download it and drop it here`);
  const response = await fetch(url, { cache: "no-cache" }).catch(() => {
    throw new Error(`${address} could not be fetched`);
  });
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${address}`);
  refuseLarge(address, Number(response.headers.get("Content-Length")));
  const bytes = await response.arrayBuffer();
  refuseLarge(address, bytes.byteLength);
  const [, folder, name] = decodeURI(url.pathname).match(/(.*\/)(.*)/s);
  const path = store(files, `/site${folder}`, name || "file", bytes);
  addresses.set(path, address);
  return path;
}

export function chooseFile() {
  chooser.click();
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function takeFiles(app) {
  // A lesson may come with the files that it names.
  async function open(given) {
    try {
      for (const file of given) {
        refuseLarge(file.name, file.size);
        const bytes = await file.arrayBuffer().catch(() => {
          throw new Error(`${file.name} is not a file that can be read`);
        });
        store(app.program.files, DROPPED, file.name, bytes);
      }
    } catch (error) {
      return showTrouble(`${error.message}.`);
    }
    clearTrouble();
    const first = given.find((file) => /\.md$/i.test(file.name)) ?? given[0];
    app.send(DROP_FILE, { text: DROPPED + first.name });
    app.canvas.focus();
  }

  chooser.addEventListener("change", () => {
    const given = [...chooser.files];
    chooser.value = "";
    if (given.length) open(given);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const { files } = event.dataTransfer, text = event.dataTransfer.getData("text/plain");
    if (files.length) open([...files]);
    else if (text) app.send(DROP_TEXT, { text });
  });
}
