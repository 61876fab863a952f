// One gene's box plot, a row for each group of samples.
const PLOT = { width: 400, margin: 14, row: 44, axis: 40 };
// The first class colours of figures/style.py.
const GROUP_COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#000000"];

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Round numbers from below `low` to above `high`.
function ticksAround(low, high) {
  const roughStep = Math.max(high - low, 0.5) / 6;
  const power = 10 ** Math.floor(Math.log10(roughStep));
  const step = [1, 2, 5, 10].map((times) => times * power).find((size) => size >= roughStep);
  const first = Math.floor(low / step);
  const last = Math.max(Math.ceil(high / step), first + 1);
  return Array.from({ length: last - first + 1 }, (_, place) => Number(((first + place) * step).toFixed(2)));
}

function boxesOf(groups, gene) {
  const boxes = groups.map(({ name, n, hundredths }, place) => {
    if (hundredths.median[gene] === null) return null;
    const numbers = Object.entries(hundredths).map(([part, values]) => [part, values[gene] / 100]);
    return { name, n, colour: GROUP_COLOURS[place] ?? "#999999", ...Object.fromEntries(numbers) };
  });
  return boxes.filter(Boolean);
}

// Cut in the middle, since names often differ only at their end.
const shortened = (name) => (name.length > 28 ? `${name.slice(0, 19)}…${name.slice(-8)}` : name);

function boxRow(box, place, x) {
  const label = `${shortened(box.name)} (n = ${counted(box.n)}, median ${box.median})`;
  return shape(
    "g",
    { transform: `translate(0 ${place * PLOT.row})` },
    shape("text", { x: PLOT.margin, y: 14 }, label),
    shape("line", { x1: x(box.low), x2: x(box.high), y1: 29, y2: 29 }),
    shape("rect", { x: x(box.q1), width: x(box.q3) - x(box.q1), y: 21, height: 16, fill: box.colour }),
    shape("line", { x1: x(box.median), x2: x(box.median), y1: 19, y2: 39, class: "median" }),
  );
}

function genePlot(name, boxes) {
  const ticks = ticksAround(Math.min(...boxes.map((box) => box.low)), Math.max(...boxes.map((box) => box.high)));
  const scale = (PLOT.width - 2 * PLOT.margin) / (ticks.at(-1) - ticks[0]);
  const x = (value) => PLOT.margin + (value - ticks[0]) * scale;
  const bottom = boxes.length * PLOT.row + 4;
  const centred = (at, y, text) => shape("text", { x: at, y, "text-anchor": "middle" }, text);
  return shape(
    "svg",
    { viewBox: `0 0 ${PLOT.width} ${bottom + PLOT.axis}`, role: "group", "aria-label": `Expression of ${name}` },
    ...ticks.map((tick) => shape("line", { x1: x(tick), x2: x(tick), y1: 0, y2: bottom, class: "grid" })),
    ...ticks.map((tick) => centred(x(tick), bottom + 14, tick)),
    centred(PLOT.width / 2, bottom + 32, "log2 expression: quartiles, and 5% to 95%"),
    ...boxes.map((box, place) => boxRow(box, place, x)),
  );
}
