// Links to other files. A page that was mailed alone has none of them, and says so instead.

function enableLink(link, address) {
  link.href = address;
  link.hidden = false;
}

// A page opened from disk may not fetch a file, but it may embed one and see whether that worked.
function canEmbed(address) {
  const probe = element("object", { data: address, className: "probe", tabIndex: -1 });
  const answer = new Promise((resolve) => {
    probe.onload = () => resolve(true);
    probe.onerror = () => resolve(false);
  });
  document.body.append(probe);
  return answer.finally(() => probe.remove());
}

async function linkFiles() {
  const pictures = [...document.querySelectorAll("figure a[download]")];
  for (const link of pictures) enableLink(link, link.closest("figure").querySelector("img").src);

  const hasFolder = !pictures.length || (await canEmbed(`figures/${encodeURIComponent(pictures[0].download)}`));
  if (!hasFolder) return;
  for (const link of document.querySelectorAll("[data-file]")) enableLink(link, link.dataset.file);
  for (const words of document.querySelectorAll(".without-folder")) words.hidden = true;

  const index = document.querySelector("[data-index]");
  if (await canEmbed(index.dataset.index)) enableLink(index, index.dataset.index);
}
