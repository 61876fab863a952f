// The gene search: one gene's results, its plot, and its rows in every table of the page.
const SIMILAR_NAMES = 8;
const ROWS_FROM_A_TABLE = 5;
const TESTS = ["log2_fold_change", "hazard_ratio", "p", "fdr"];

// The place of a gene, or -1. Letter case counts only between two genes that differ in nothing else.
function placeOf(genes, name) {
  const exact = genes.names.indexOf(name);
  return exact >= 0 ? exact : genes.lowered.indexOf(name.toLowerCase());
}

function similarNames(genes, name, gene) {
  const start = name.toLowerCase();
  const names = genes.names.filter((_, place) => place !== gene && genes.lowered[place].startsWith(start));
  return names.sort((a, b) => a.length - b.length || collator.compare(a, b)).slice(0, SIMILAR_NAMES);
}

function verdict(genes, name, gene) {
  if (gene < 0) {
    const words = `: none of the study's ${counted(genes.names.length)} genes has this name. It may go by another.`;
    return [element("b", {}, `${name} was not measured`), words];
  }
  if (!genes.expressed[gene]) {
    return [element("b", {}, `${genes.names[gene]} was measured but not tested`), ": it is too rarely expressed."];
  }
  return [element("b", {}, genes.names[gene]), " was measured, and is expressed."];
}

function factText(column, gene) {
  if (column.name === "module" && column.values[gene] === 0) return "none";
  return cellText(column, gene) || (TESTS.includes(column.name) ? "not tested" : "");
}

function factList(title, facts) {
  const known = facts.filter(([, text]) => text);
  if (!known.length) return "";
  const items = known.flatMap(([label, text]) => [element("dt", {}, label), element("dd", {}, text)]);
  return element("div", {}, element("h3", {}, title), element("dl", {}, ...items));
}

function overview(genes, gene) {
  const facts = genes.facts.map((column) => [genes.labels[column.name] ?? column.name, factText(column, gene)]);
  const ranks = genes.ranks.map((column) => [column.name, cellText(column, gene)]);
  const boxes = boxesOf(genes.groups, gene);
  const plot = boxes.length ? genePlot(genes.names[gene], boxes) : "";
  const lists = [factList("Results", facts), factList("Rank by method", ranks)];
  const parts = [element("div", { className: "overview" }, plot, ...lists)];
  if (genes.signatures[gene]) parts.push(element("h3", {}, "In signatures"), element("p", {}, genes.signatures[gene]));
  return parts;
}

// The rows of a table that are about a gene, or that list it.
function mentions(table, name) {
  const naming = table.columns.filter((column) => ["gene", "genes", "hubs", "leading_edge"].includes(column.name));
  const names = (column, row) => String(column.values[row]).split(";").includes(name);
  const rows = [...table.columns[0].values.keys()].filter((row) => naming.some((column) => names(column, row)));
  if (!rows.length) return [];
  const part = element("div", {});
  drawMentions(part, table, name, rows, ROWS_FROM_A_TABLE);
  return [element("h3", {}, `${table.name}: ${rowCount(rows.length)}`), part];
}

function drawMentions(part, table, name, rows, most) {
  const shown = rows.slice(0, most);
  const cell = (column, row) => screenCell(column, row, [name.toLowerCase()]);
  part.replaceChildren(
    element("div", { className: "scroll on-screen", tabIndex: 0 }, plainTable(table.columns, shown, cell)),
    element("div", { className: "on-paper" }, ...paperTables(table.columns, shown)),
  );
  if (rows.length <= most) return;
  const onclick = () => {
    drawMentions(part, table, name, rows, rows.length);
    part.firstChild.focus({ preventScroll: true });
  };
  part.append(element("button", { className: "link", onclick }, `Show all ${counted(rows.length)}`));
}

function showGene(genes, tables, name) {
  const [similar, said, card] = [".similar", ".verdict", ".card"].map((part) => geneSearch.querySelector(part));
  for (const part of [similar, said, card]) part.replaceChildren();
  remember("gene search", name);
  if (!name) return;
  const gene = placeOf(genes, name);
  similar.append(...similarNames(genes, name, gene).flatMap((other) => [geneLink(other), " "]));
  said.append(...verdict(genes, name, gene));
  if (gene >= 0) card.append(...overview(genes, gene));
  card.append(...tables.flatMap((table) => mentions(table, genes.names[gene] ?? name)));
}

function startGeneSearch(genes, tables) {
  genes.lowered = genes.names.map((name) => name.toLowerCase());
  const input = geneSearch.querySelector("input");
  const show = (name) => {
    input.value = name;
    showGene(genes, tables, name);
  };
  // A gene's link is an address, #gene=TP53, so it can be sent, and Back returns to the table.
  const follow = () => {
    const name = new URLSearchParams(location.hash.slice(1)).get("gene");
    if (!name) return;
    show(name);
    geneSearch.scrollIntoView();
    geneSearch.focus({ preventScroll: true });
  };
  input.oninput = () => showGene(genes, tables, input.value.trim());
  addEventListener("hashchange", follow);
  // A link to the address that is already open changes no hash.
  addEventListener("click", (event) => event.target.hash === location.hash && follow());
  show(recall("gene search") ?? "");
  if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") follow();
}
