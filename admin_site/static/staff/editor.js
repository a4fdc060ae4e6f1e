// Keeps the rate editor's preview in step with the form. The server does all the arithmetic.
const form = document.querySelector("form.editor");
const preview = document.getElementById("preview");
const lost = document.getElementById("preview-lost");
const PAUSE_MS = 200;
let pause, asking;

async function refresh() {
  asking = new AbortController();
  const { signal } = asking;
  try {
    const body = new FormData(form);
    // A login in another tab changes the token.
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
    if (token) form.elements.csrfmiddlewaretoken.value = token[1];
    // In a header, so that a preview does not queue with forms that change something.
    const headers = { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
    body.delete("csrfmiddlewaretoken");
    const answer = await fetch(form.dataset.preview, { method: "POST", headers, body, signal, redirect: "error" });
    if (!answer.ok) throw new Error(answer.statusText);
    preview.innerHTML = await answer.text();
    markFaults();
    settle(true);
  } catch {
    if (!signal.aborted) settle(false);
  }
}

function settle(worked) {
  // Old figures must not pass for the effect of what is typed now.
  preview.hidden = !worked;
  lost.hidden = worked;
  preview.removeAttribute("aria-busy");
}

function markFaults() {
  for (const entry of form.querySelectorAll(".figures .entry")) {
    const input = entry.querySelector("input");
    const fault = preview.querySelector(`[data-fault="${input.name}"] span`);
    // Another admin's change stays marked until its own field is touched.
    if (!fault && "rival" in input.dataset && input.value === input.defaultValue) continue;
    entry.querySelector(".errorlist")?.remove();
    entry.classList.toggle("refused", Boolean(fault));
    input.setAttribute("aria-invalid", Boolean(fault));
    if (fault) {
      const list = Object.assign(document.createElement("ul"), { className: "errorlist" });
      list.appendChild(document.createElement("li")).textContent = fault.textContent;
      entry.append(list);
    }
  }
}

form.addEventListener("input", ({ target }) => {
  if (["reason", "name", "keep_later"].includes(target.name)) return;
  clearTimeout(pause);
  asking?.abort();
  preview.setAttribute("aria-busy", true);
  pause = setTimeout(refresh, PAUSE_MS);
});

// Going back in the browser restores typed values without an input event.
addEventListener("pageshow", () => {
  const typed = [...form.querySelectorAll(".figures input")];
  if (typed.some((input) => input.value !== input.defaultValue)) refresh();
});

form.querySelector(".refused input")?.focus();
