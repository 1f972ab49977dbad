// The address is a command line: #show=blelloch&n=16&step=3 is `upsweep show blelloch -n 16 --step 3`.
// It is rewritten as the user moves, and opened when it changes.
import { addressOf, fetchFile } from "./files.js";
import { clearTrouble, showTrouble } from "./trouble.js";

const COMMANDS = ["lesson", "exercise", "show", "compare", "cost", "bench", "open"];
const FLAGS_OF_FILES = ["file", "from", "theme"];
// A change in these alone is no new entry in the history.
const PASSING = /&(step|pass|theme|present|zoom|pan)(=[^&]*)?(?=&|$)|(?<=&line=)\d+/g;

const decode = (text) => decodeURIComponent(text.replaceAll("+", " "));
const encode = (text) =>
  encodeURIComponent(text).replaceAll("%20", "+").replace(/%2C|%2F|%3A/g, decodeURIComponent);

// Returns the words of the command, and the screen to show if it has none.
async function read(hash, files) {
  const fetched = (word) => (/[./]/.test(word) ? fetchFile(word, files) : word);
  const words = [""];
  let screen;
  for (const [index, part] of hash.split("&").filter(Boolean).entries()) {
    const [name, value] = part.split(/=(.*)/s);
    if (index === 0 && COMMANDS.includes(name)) {
      words[0] = name;
      for (const operand of value ? value.split(",") : []) words.push(await fetched(decode(operand)));
    } else if (name === "screen") {
      screen = value;
    } else if (value === undefined) {
      words.push(`--${decode(name)}`);
    } else {
      const text = FLAGS_OF_FILES.includes(name) ? await fetched(decode(value)) : decode(value);
      words.push(...(name.length === 1 ? [`-${name}`, text] : [`--${decode(name)}=${text}`]));
    }
  }
  return { words, screen };
}

function shellWords(command) {
  const piece = /"([^"]*)"|'([^']*)'|\\(.)|([^\s"'\\])/g;
  return command.match(new RegExp(`(?:${piece.source})+`, "g")).map((word) => ({
    isFlag: /^--?[a-zA-Z]/.test(word),
    text: word.replace(piece, (_, a, b, c, d) => a ?? b ?? c ?? d),
  }));
}

function partsOfCommand(command) {
  const [, name, ...words] = shellWords(command);
  const parts = [[name.text]];
  for (const { isFlag, text } of words) {
    if (!isFlag) parts.at(-1).push(addressOf(text));
    else parts.push(text.replace(/^--?/, "").split(/=(.*)/s, 2));
  }
  return parts;
}

function write({ command, savedRun, step, screen, theme, isPresenting }, ownTheme) {
  const parts = command ? partsOfCommand(command)
    : savedRun ? [["open", addressOf(savedRun)], ...(step ? [["step", `${step}`]] : [])]
    : [["screen", screen]];
  if (ownTheme ?? theme !== "light") parts.push(["theme", ownTheme ?? theme]);
  if (isPresenting) parts.push(["present"]);
  const operand = (text) => encode(text).replaceAll(",", "%2C");
  return parts
    .map(([name, ...values], index) =>
      values.length ? `${name}=${values.map(index ? encode : operand).join(",")}` : name)
    .join("&");
}

export function followAddress(app) {
  let opening = 0, isLoading = false, hasFailed = false;
  let written = null;  // Since the address was last opened.
  let wasChanging = false, screen, ownTheme;

  function fail(message) {
    showTrouble(`This address cannot be opened: ${message}`);
    app.open([""]);
    // It stays as it was typed, to be mended, until the user moves on.
    hasFailed = true;
  }

  async function open() {
    const mine = ++opening, hash = location.hash.slice(1);
    isLoading = true;
    let refusal;
    try {
      const wanted = await read(hash, app.program.files);
      if (mine !== opening) return;
      clearTrouble();
      refusal = await app.open(wanted.words, wanted.screen);
      if (mine !== opening) return;
    } catch (error) {
      if (mine !== opening) return;
      refusal = error instanceof URIError ? "it has a % that is not part of a code" : error.message;
    }
    isLoading = hasFailed = false;
    written = null;
    const theme = hash.match(/(?:^|&)theme=([^&]*)/)?.[1];
    ownTheme = refusal || !theme || ["light", "dark"].includes(theme) ? undefined : decode(theme);
    if (refusal) fail(refusal);
  }

  function update(description) {
    if (isLoading || description.awaitsRun) return;
    const hash = write(description, ownTheme), earlier = written;
    // All that is typed in one field, or done in one drag, is one entry.
    const isChanging = description.isHeld ||
      description.widgets.some((widget) => widget.hasFocus && widget.takesText);
    const continues = wasChanging;
    wasChanging &&= isChanging;
    written = hash;
    if (hash === earlier || (earlier === null && hasFailed)) return;
    const isNewPlace = earlier !== null && !(continues && screen === description.screen) &&
      hash.replace(PASSING, "") !== earlier.replace(PASSING, "");
    wasChanging = isChanging;
    screen = description.screen;
    try {
      history[isNewPlace ? "pushState" : "replaceState"](null, "", `#${hash}`);
    } catch {
      written = earlier;  // Some browsers limit how often it may change.
    }
  }

  addEventListener("popstate", open);
  open();
  return { update, fail };
}
