// The picker throws away what was typed and not picked. Send it along, so the form can object.
document.addEventListener("DOMContentLoaded", () => {
  const entry = document.querySelector(".entry-groups");
  const unpicked = Object.assign(document.createElement("input"), { type: "hidden", name: "unpicked" });
  entry.append(unpicked);
  entry.addEventListener("input", ({ target }) => {
    if (target.type === "search") unpicked.value = target.value;
  });
  django.jQuery(entry).on("select2:select", () => { unpicked.value = ""; });
});
