// Which rows a search finds, and in what order. A search is words and comparisons, such as p<0.05.
const COMPARISONS = {
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "=": (a, b) => a === b,
};
const COMPARISON = /(?<=^|\s)([^\s<>=!]+)\s*(<=|>=|!=|<|>|=)\s*([^\s<>=]*)/g;
const collator = new Intl.Collator("en", { numeric: true });

// A column's shown text in lower case, made when it is first searched.
function searchable(column) {
  column.lowered ??= column.values.map((_, row) => cellText(column, row).toLowerCase());
  return column.lowered;
}

function isNamed(column, row, word) {
  const text = searchable(column)[row];
  return column.kind === "list" ? `; ${text}; `.includes(`; ${word}; `) : text === word;
}

function comparisonTest(column, sign, wanted) {
  const holds = COMPARISONS[sign];
  if (wanted === "") return () => true; // Still being typed.
  if (!isNumeric(column)) return (row) => holds(isNamed(column, row, wanted), true);
  return (row) => column.values[row] !== null && holds(column.values[row], Number(wanted));
}

function wordTest(columns, word) {
  const flags = columns.filter((column) => column.kind === "flag");
  if (flags.length && (word === "yes" || word === "no")) {
    return (row) => flags.some((column) => isNamed(column, row, word));
  }
  const mayBeNumber = /^[-<\d.]/.test(word);
  const searched = columns.filter((column) => mayBeNumber || !isNumeric(column));
  const tests = searched.map((column) => {
    // SOX2 in a list of genes is not SOX21, and a module 2 is not 0.125.
    const isMember = column.kind === "list" && column.values.some((_, row) => isNamed(column, row, word));
    if (isMember || isNumeric(column)) return (row) => isNamed(column, row, word);
    return (row) => searchable(column)[row].includes(word);
  });
  return (row) => tests.some((test) => test(row));
}

// The tests that a row must pass, the plain words, and what may be amiss if no row does.
function parseSearch(columns, search) {
  const tests = [];
  let hint = "";
  const text = search.toLowerCase().replaceAll("≤", "<=").replaceAll("≥", ">=");
  const rest = text.replace(COMPARISON, (whole, name, sign, wanted) => {
    const column = columns.find((column) => column.name.toLowerCase() === name);
    if (!column) {
      hint = `No column is named ${name}.`;
      return whole;
    }
    if (isNumeric(column) && Number.isNaN(Number(wanted))) {
      hint = `Compare ${name} with a number, such as 0.05 or 1e-6.`;
      tests.push(() => false);
    } else if (!isNumeric(column) && !["=", "!="].includes(sign)) {
      hint = `Compare ${name} by = or !=.`;
      tests.push(() => false);
    } else {
      tests.push(comparisonTest(column, sign, wanted));
    }
    return " ";
  });
  const words = rest.split(/\s+/).filter(Boolean);
  return { tests: [...tests, ...words.map((word) => wordTest(columns, word))], words, hint };
}

// Empty cells come last either way.
function byColumn(column, descending) {
  const sign = descending ? -1 : 1;
  return (first, second) => {
    const [a, b] = [column.values[first], column.values[second]];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "string" ? collator.compare(a, b) : a - b);
  };
}

// A row that bears exactly the name sought comes first, however the rest are sorted.
function findRows(columns, { search, sortBy, descending }) {
  const { tests, words, hint } = parseSearch(columns, search);
  const rows = [...columns[0].values.keys()].filter((row) => tests.every((test) => test(row)));
  const sorted = columns.find((column) => column.name === sortBy);
  if (sorted) rows.sort(byColumn(sorted, descending));
  if (!words.length) return { rows, words, hint };
  const names = columns.filter((column) => column.kind === "text");
  const isExact = (row) => names.some((column) => words.includes(searchable(column)[row]));
  return { rows: [...rows.filter(isExact), ...rows.filter((row) => !isExact(row))], words, hint };
}
