// A table on the screen: its search, its order and its pages. Only one page of rows is ever drawn.
const PAGE_ROWS = 15;

class DataTable {
  constructor(box, columns) {
    this.box = box;
    this.columns = columns;
    this.name = box.dataset.name;
    this.choice = { search: "", sortBy: null, descending: false, page: 1, open: box.open, ...recall(this.name) };
    box.open = this.choice.open;
    this.drawHead();
    this.listen();
    this.find();
  }

  part(selector) {
    return this.box.querySelector(selector);
  }

  drawHead() {
    this.heads = this.columns.map((column) => {
      const onclick = () => {
        const descending = this.choice.sortBy === column.name && !this.choice.descending;
        this.find({ sortBy: column.name, descending, page: 1 });
      };
      return headCell(column, onclick);
    });
    this.part("table").append(element("thead", {}, element("tr", {}, ...this.heads)), element("tbody", {}));
  }

  listen() {
    const search = this.part("[type=search]");
    const example = this.columns.find((column) => column.kind === "p");
    search.placeholder = example ? `Search, or ${example.name}<0.05` : "Search";
    search.value = this.choice.search;
    search.oninput = () => this.find({ search: search.value, page: 1 });
    this.part(".previous").onclick = () => this.turnTo(this.choice.page - 1);
    this.part(".next").onclick = () => this.turnTo(this.choice.page + 1);
    this.part("[type=number]").onchange = (event) => this.turnTo(Math.round(event.target.value));
    this.part(".print").onclick = () => printAlone(this);
    // Not on toggle, which printing fires too.
    this.part("summary").onclick = () => this.choose({ open: !this.box.open });
  }

  choose(change) {
    remember(this.name, Object.assign(this.choice, change));
  }

  find(change = {}) {
    this.choose(change);
    this.found = findRows(this.columns, this.choice);
    const direction = this.choice.descending ? "descending" : "ascending";
    this.columns.forEach((column, place) => {
      this.heads[place].setAttribute("aria-sort", column.name === this.choice.sortBy ? direction : "none");
    });
    this.turnTo(this.choice.page);
  }

  turnTo(wanted) {
    const { rows, words } = this.found;
    const pages = Math.max(1, Math.ceil(rows.length / PAGE_ROWS));
    const page = Math.min(Math.max(wanted, 1), pages);
    this.choose({ page });
    const shown = rows.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS);
    const cell = (column, row) => screenCell(column, row, words);
    this.part("tbody").replaceWith(tableBody(this.columns, shown, cell));
    this.part("output").textContent = this.status();
    this.part(".pager").hidden = pages === 1;
    this.part("[type=number]").value = page;
    this.part(".pages").textContent = counted(pages);
    this.part(".previous").setAttribute("aria-disabled", page === 1);
    this.part(".next").setAttribute("aria-disabled", page === pages);
    this.part(".print").textContent = `Print ${rowCount(rows.length)}`;
    this.part(".print").hidden = rows.length === 0;
  }

  status() {
    const [found, all] = [this.found.rows.length, this.columns[0].values.length];
    if (found === all) return rowCount(all);
    return `${counted(found)} of ${rowCount(all)}${found ? "" : `. ${this.found.hint}`}`;
  }
}
