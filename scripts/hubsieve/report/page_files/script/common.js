// What every part of the page's script uses.

// Children are appended as text or as nodes, so no name can become markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The data that page_data.py packed into a part of the page.
function unpack(part) {
  const letters = atob(part.querySelector("script").textContent);
  const bytes = new Uint8Array(letters.length).map((_, place) => letters.charCodeAt(place));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const counted = (number) => number.toLocaleString("en");
const rowCount = (number) => (number === 1 ? "1 row" : `${counted(number)} rows`);

// What the reader chose is kept for this tab, so that Back finds it again.
// A mail program's preview may forbid storage, and the page must still work there.
function remember(name, choice) {
  try {
    sessionStorage.setItem(`${location.pathname} ${name}`, JSON.stringify(choice));
  } catch {}
}

function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`${location.pathname} ${name}`));
  } catch {
    return null;
  }
}
