// A link with data-copied is copied instead of followed. Plain HTTP has no clipboard, so there it is shown.

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-copied]");
  if (!link) return;
  event.preventDefault();
  try {
    await navigator.clipboard.writeText(link.href);
    link.textContent = link.dataset.copied;
  } catch {
    link.replaceWith(Object.assign(document.createElement("code"), { textContent: link.href }));
  }
});
