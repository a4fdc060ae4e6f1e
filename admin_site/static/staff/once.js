// Drops the second click of two. The server acts once anyway, but a login or a change of password
// replaces the cookies, and a second click would abandon the answer that brings them.
{
  const PATIENCE_MS = 10_000;
  let sentAt = -Infinity;
  addEventListener("submit", (event) => {
    if (event.target.method !== "post" || event.defaultPrevented) return;
    if (event.timeStamp - sentAt < PATIENCE_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });
  addEventListener("pageshow", () => {
    sentAt = -Infinity;
    // A reload of a page with a secret fetches this address, and sends no form again.
    const secret = document.querySelector("[data-reload]");
    if (secret) history.replaceState(null, "", secret.dataset.reload);
  });
}
