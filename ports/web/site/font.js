// Makes a TrueType font of one character, by tracing the browser's drawing of it.

const EM = 128, SIDE = 2 * EM, LEFT = EM / 4, BASELINE = 1.5 * EM;
const UNITS_A_PIXEL = 8, NO_CHARACTER = 0x10ffff;
// A character on its own cannot join its neighbours, and so is right only in these scripts.
const STANDS_ALONE = /[\p{scx=Hani}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Bopo}\p{sc=Hebr}\p{sc=Armn}\p{sc=Geor}\p{sc=Ethi}\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Zyyy}]/u;
let context;

function draw(character, isBold) {
  context ??= new OffscreenCanvas(SIDE, SIDE).getContext("2d", { willReadFrequently: true });
  const text = String.fromCodePoint(character);
  context.font = `${isBold ? "bold " : ""}${EM}px sans-serif`;
  context.clearRect(0, 0, SIDE, SIDE);
  context.fillText(text, LEFT, BASELINE);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  const ink = new Uint8Array(SIDE * SIDE);
  for (let y = 1; y < SIDE - 1; y++)
    for (let at = y * SIDE + 1; at < (y + 1) * SIDE - 1; at++) ink[at] = data[4 * at + 3] >> 7;
  return { ink, advance: context.measureText(text).width };
}

// Walks the pixels' edges with the ink on its right, and keeps the corners.
function outlines(ink) {
  const STEPS = [1, SIDE, -1, -SIDE];  // East, south, west and north.
  const AHEAD_RIGHT = [0, -1, -SIDE - 1, -SIDE];  // From a corner to that pixel.
  const walked = new Uint8Array(ink.length), contours = [];
  for (let start = SIDE; start < ink.length; start++) {
    if (!ink[start] || ink[start - SIDE] || walked[start]) continue;
    const corners = [];
    let at = start, heading = 0;
    do {
      if (heading === 0) walked[at] = 1;
      at += STEPS[heading];
      const left = (heading + 3) % 4;
      const next = !ink[at + AHEAD_RIGHT[heading]] ? (heading + 1) % 4
        : ink[at + AHEAD_RIGHT[left]] ? left : heading;
      if (next !== heading) corners.push([at % SIDE - LEFT, BASELINE - Math.floor(at / SIDE)]);
      heading = next;
    } while (at !== start || heading !== 0);
    contours.push(corners.map((corner) => corner.map((pixels) => pixels * UNITS_A_PIXEL)));
  }
  return contours;
}

const short = (...numbers) => numbers.flatMap((number) => [(number >> 8) & 255, number & 255]);
const long = (...numbers) => numbers.flatMap((number) => short(number >> 16, number));
const zeros = (count) => Array(count).fill(0);

function tablesOf(character, contours, advance) {
  const points = contours.flat(), xs = points.map(([x]) => x), ys = points.map(([, y]) => y);
  const box = points.length ? [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)] : zeros(4);
  const steps = (values) => short(...values.map((value, i) => value - (values[i - 1] ?? 0)));
  const ON_CURVE = 1, em = EM * UNITS_A_PIXEL;
  let end = -1;
  const glyf = !points.length ? [] : [
    ...short(contours.length, ...box, ...contours.map((contour) => (end += contour.length)), 0),
    ...points.map(() => ON_CURVE), ...steps(xs), ...steps(ys),
  ];
  while (glyf.length % 4) glyf.push(0);
  // Glyph 0 is empty, and glyph 1 is the character. The tags are in order.
  return {
    cmap: [...short(0, 1, 3, 10), ...long(12), ...short(12, 0), ...long(28, 0, 1, character, character, 1)],
    glyf,
    head: [...long(0x10000, 0x10000, 0, 0x5f0f3cf5), ...short(3, em), ...zeros(16), ...short(...box, 0, 8, 2, 1, 0)],
    hhea: [...long(0x10000), ...short(em, -em / 4, 0, advance, 0, 0, box[2], 1), ...zeros(14), ...short(2)],
    hmtx: short(0, 0, advance, box[0]),
    loca: long(0, 0, glyf.length),
    maxp: [...long(0x10000), ...short(2, points.length, contours.length, 0, 0, 2), ...zeros(16)],
    name: short(0, 0, 6),
    post: [...long(0x30000), ...zeros(28)],
  };
}

function fileOf(tables) {
  const entries = Object.entries(tables);
  let directory = [...long(0x10000), ...short(entries.length, 128, 3, 16 * entries.length - 128)];
  let contents = [];
  for (const [tag, bytes] of entries) {
    const offset = 12 + 16 * entries.length + contents.length;
    directory = directory.concat([...new TextEncoder().encode(tag)], long(0, offset, bytes.length));
    contents = contents.concat(bytes, zeros(-bytes.length & 3));
  }
  return Uint8Array.from(directory.concat(contents));
}

let missing;

// Returns null if the browser lacks the character, or it cannot be drawn on its own.
export function makeFont(character, isBold) {
  const text = String.fromCodePoint(character);
  if (!STANDS_ALONE.test(text) || /\p{M}/u.test(text)) return null;
  missing ??= [false, true].map((bold) => draw(NO_CHARACTER, bold).ink);
  const { ink, advance } = draw(character, isBold), box = missing[Number(isBold)];
  if (ink.every((pixel, at) => pixel === box[at])) return null;
  return fileOf(tablesOf(character, outlines(ink), Math.round(advance * UNITS_A_PIXEL)));
}
