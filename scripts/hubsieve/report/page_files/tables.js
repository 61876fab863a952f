// Searchable, sortable tables. Cells are set as text, so no name can become markup.
const PAGE = 15;
const collator = new Intl.Collator("en", { numeric: true });

function show(value) {
  if (value === null) return "";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number" && value !== 0 && Math.abs(value) < 0.001) return value.toExponential(1);
  return String(value);
}

function compare(a, b) {
  return typeof a === "string" ? collator.compare(a, b) : a - b;
}

for (const box of document.querySelectorAll("details.data")) {
  const { columns, rows } = JSON.parse(box.querySelector("script").textContent);
  const [search, count, more, table] = ["input", "output", ".more", "table"].map((s) => box.querySelector(s));
  const numeric = columns.map((_, column) => rows.some((row) => typeof row[column] === "number"));
  const head = table.createTHead().insertRow();
  const body = table.createTBody();
  let limit = PAGE;

  function render() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const fits = (row) => {
      const text = row.filter((cell) => typeof cell === "string").join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    };
    const found = words.length ? rows.filter(fits) : rows;
    body.replaceChildren();
    for (const row of found.slice(0, limit)) {
      const line = body.insertRow();
      row.forEach((value, column) => {
        const cell = line.insertCell();
        cell.textContent = cell.title = show(value);
        cell.classList.toggle("number", numeric[column]);
      });
    }
    count.textContent = `${Math.min(limit, found.length)} of ${found.length.toLocaleString("en")} rows`;
    more.hidden = found.length <= limit;
  }

  columns.forEach((name, column) => {
    const cell = head.appendChild(document.createElement("th"));
    const button = cell.appendChild(document.createElement("button"));
    cell.classList.toggle("number", numeric[column]);
    button.textContent = name;
    button.onclick = () => {
      const sign = cell.ariaSort === "ascending" ? -1 : 1;
      for (const other of head.cells) other.ariaSort = null;
      cell.ariaSort = sign > 0 ? "ascending" : "descending";
      rows.sort(({ [column]: a }, { [column]: b }) =>
        a === null || b === null ? (a === null) - (b === null) : sign * compare(a, b));
      render();
    };
  });
  search.oninput = () => { limit = PAGE; render(); };
  more.onclick = () => { limit *= 4; render(); };
  render();
}
