// Tables on paper: unfolded, with whole cells, and with columns that do not fit in a further block.
const PAPER_LETTERS = 120; // Across A4 or Letter, in the type of style.css.
const WRAPPED_LETTERS = 22;
const WHOLE_UP_TO = 300;
const ROWS_OF_A_LONG_TABLE = 40;
let tablePrintedAlone = null;

function printAlone(table) {
  tablePrintedAlone = table;
  window.print();
}

function lettersNeeded(column, rows) {
  const head = Math.max(...nameParts(column).map((part) => part.length));
  const longest = rows.reduce((most, row) => Math.max(most, cellText(column, row).length), head);
  return Math.min(longest, WRAPPED_LETTERS) + 2;
}

// Every block starts with the row's number and the first column, to tell which row is which.
function columnBlocks(columns, rows) {
  const numbers = { name: "row", kind: "number", values: [] };
  rows.forEach((row, place) => (numbers.values[row] = place + 1));
  const [first, ...others] = columns;
  const room = PAPER_LETTERS - lettersNeeded(numbers, rows) - lettersNeeded(first, rows);
  const blocks = [[]];
  let used = 0;
  for (const column of others) {
    const needed = lettersNeeded(column, rows);
    if (used + needed > room) {
      blocks.push([]);
      used = 0;
    }
    blocks.at(-1).push(column);
    used += needed;
  }
  return blocks.length === 1 ? [columns] : blocks.map((block) => [numbers, first, ...block]);
}

function paperCell(column, row) {
  const text = cellText(column, row);
  if (isNumeric(column)) return element("td", { className: "number" }, text);
  return element("td", { className: text.length > WRAPPED_LETTERS ? "prose" : "" }, text);
}

function paperTables(columns, rows) {
  return columnBlocks(columns, rows).map((block) => plainTable(block, rows, paperCell));
}

function onPaper(table) {
  const { rows } = table.found;
  const whole = rows.length <= WHOLE_UP_TO || table === tablePrintedAlone;
  const printed = whole ? rows : rows.slice(0, ROWS_OF_A_LONG_TABLE);
  const search = table.choice.search.trim();
  let words = search ? `${table.status()}, for the search “${search}”.` : `${table.status()}.`;
  if (!whole) words += ` These are the first ${printed.length}; the table's own Print button gives them all.`;
  return [element("p", { className: "soft" }, words), ...paperTables(table.columns, printed)];
}

function prepareForPrinting(tables) {
  addEventListener("beforeprint", () => {
    tablePrintedAlone?.box.classList.add("alone");
    for (const table of tablePrintedAlone ? [tablePrintedAlone] : tables) {
      table.box.open = true;
      table.part(".on-paper").replaceChildren(...onPaper(table));
    }
  });
  addEventListener("afterprint", () => {
    tablePrintedAlone = null;
    for (const table of tables) {
      table.box.classList.remove("alone");
      table.box.open = table.choice.open;
      table.part(".on-paper").replaceChildren();
    }
  });
}
