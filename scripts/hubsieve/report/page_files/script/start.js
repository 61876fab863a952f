// Unpack the page's data and set each part going.
const linking = linkFiles();
const boxes = [...document.querySelectorAll("details.data")];
const contents = await Promise.all(boxes.map(unpack));
const dataTables = boxes.map((box, place) => new DataTable(box, contents[place]));
prepareForPrinting(dataTables);
if (geneSearch) startGeneSearch(await unpack(geneSearch), dataTables);
await linking;
document.body.dataset.ready = "";
