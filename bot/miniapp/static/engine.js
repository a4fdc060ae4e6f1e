// Tells an engine that is too old for the page so. No module, and no syntax later than 2015's.
(() => {
  const supports = (test) => typeof CSS !== "undefined" && CSS.supports(test);
  const modern = Array.prototype.findLast && typeof HTMLDialogElement !== "undefined" &&
    typeof AbortSignal !== "undefined" && AbortSignal.timeout &&
    ["selector(:has(a))", "(width: 1cqw)", "(color: color-mix(in srgb, red, blue))"].every(supports);
  if (modern) return;

  const message = document.getElementById("too-old");
  message.hidden = false;
  document.getElementById("page").remove();
  const login = /tgWebAppData=([^&]+)/.exec(location.hash);
  fetch("api/page", { headers: login ? { Authorization: `tma ${decodeURIComponent(login[1])}` } : {} })
    .then((response) => response.json())
    .then((page) => {
      message.textContent = page.words.too_old;
      document.documentElement.lang = page.language;
    })
    .catch(() => {});
})();
