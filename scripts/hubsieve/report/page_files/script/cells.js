// Values as the reader sees them. A column is { name, kind, values }, and a row is a place in values.
const SMALLEST_P = 1e-300;
const LONG_CELL = 70;
const geneSearch = document.querySelector("#gene-search");

const isNumeric = (column) => column.kind === "number" || column.kind === "p";
const membersOf = (column, text) => (column.kind === "list" ? text.split(";") : [text]);

function cellText(column, row) {
  const value = column.values[row];
  if (value === null) return "";
  if (column.kind === "flag") return value ? "yes" : "no";
  if (!isNumeric(column)) return membersOf(column, value).join("; ");
  if (column.kind === "p" && value <= SMALLEST_P) return `<${SMALLEST_P}`;
  if (Math.abs(value) >= 1e10) return value.toExponential(3);
  if (Number.isInteger(value)) return String(value);
  if (Math.abs(value) < 0.001) return value.toExponential(1);
  return String(Math.abs(value) < 1000 ? Number(value.toPrecision(4)) : Math.round(value));
}

function geneLink(name) {
  return element("a", { href: `#gene=${encodeURIComponent(name)}` }, name);
}

// The start of a long text, and a button for the rest. Members that were searched for come first.
function folded(column, row, words) {
  const members = membersOf(column, column.values[row]);
  const isSought = (member) => words.includes(member.toLowerCase());
  const reordered = [...members.filter(isSought), ...members.filter((member) => !isSought(member))];
  const start = `${reordered.join("; ").slice(0, LONG_CELL - 20).replace(/\s+\S*$/, "")} …`;
  const text = element("span", {}, start);
  const label = column.kind === "list" ? `all ${counted(members.length)}` : "more";
  const button = element("button", { className: "link" }, label);
  button.setAttribute("aria-expanded", false);
  button.onclick = () => {
    const opening = button.getAttribute("aria-expanded") === "false";
    button.setAttribute("aria-expanded", opening);
    button.textContent = opening ? "less" : label;
    text.textContent = opening ? cellText(column, row) : start;
  };
  return [text, " ", button];
}

function screenCell(column, row, words) {
  const text = cellText(column, row);
  if (isNumeric(column)) return element("td", { className: "number" }, text);
  if (column.name === "gene" && geneSearch) return element("td", {}, geneLink(text));
  if (text.length > LONG_CELL) return element("td", { className: "prose" }, ...folded(column, row, words));
  return element("td", { className: text.length > 30 ? "prose" : "" }, text);
}

// A column's name may break after an underscore, so that more columns fit.
const nameParts = (column) => column.name.split(/(?<=_)/);

function headCell(column, onclick) {
  const name = nameParts(column).flatMap((part) => [part, element("wbr", {})]);
  const content = onclick ? [element("button", { onclick, ariaLabel: column.name }, ...name)] : name;
  return element("th", { className: isNumeric(column) ? "number" : "", scope: "col" }, ...content);
}

// `cell(column, row)` makes each cell. The rows of a hub stand out.
function tableBody(columns, rows, cell) {
  const hub = columns.find((column) => column.name === "hub" && column.kind === "flag");
  const body = element("tbody", {});
  for (const row of rows) {
    const cells = columns.map((column) => cell(column, row));
    body.append(element("tr", { className: hub?.values[row] ? "hub" : "" }, ...cells));
  }
  return body;
}

function plainTable(columns, rows, cell) {
  const head = element("tr", {}, ...columns.map((column) => headCell(column)));
  return element("table", {}, element("thead", {}, head), tableBody(columns, rows, cell));
}
