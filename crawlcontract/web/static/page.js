"use strict";

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  let outcome = "Copied";
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
  } catch {
    outcome = "Not allowed";
  }
  button.textContent = document.getElementById("status").textContent = outcome;
  setTimeout(() => (button.textContent = "Copy"), 1500);
});

document.getElementById("query")?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form.requestSubmit();
});

// The standalone file has no server, so its views and filters live in the address's fragment.
const views = [...document.querySelectorAll("[data-view]")];

function readable(text) {
  try {
    return decodeURIComponent(text).toLowerCase().normalize();
  } catch {
    return text.toLowerCase();
  }
}

function filter(view, chosen) {
  const words = readable((chosen.get("q") ?? "").trim());
  const exact = [...chosen].filter(([name, value]) => name !== "q" && value);
  for (const item of view.querySelectorAll(".finding, .change")) {
    const matches = exact.every(([name, value]) => item.dataset[name] === value);
    item.hidden = !(matches && item.dataset.words.includes(words));
  }
  const groups = [...view.querySelectorAll(".group")];
  for (const group of groups) {
    const shown = group.querySelectorAll(":is(.finding, .change):not([hidden])").length;
    const count = group.querySelector(".count");
    count.dataset.total ??= count.textContent;
    count.textContent = words || exact.length ? `${shown} of ${count.dataset.total}` : count.dataset.total;
    group.hidden = !shown;
  }
  view.querySelector(".empty").hidden = groups.some((group) => !group.hidden);
}

function showView() {
  const [name, query] = location.hash.slice(1).split("?");
  if (name === "content") return;
  const current = views.find((view) => view.dataset.view === name) ?? views[0];
  for (const view of views) view.hidden = view !== current;
  for (const link of document.querySelectorAll(".top nav a")) {
    link.ariaCurrent = link.hash === `#${current.dataset.view}` ? "page" : null;
  }
  const form = current.querySelector("form");
  if (!form) return;
  const chosen = new URLSearchParams(query);
  for (const field of form.elements) {
    if (field.type === "checkbox") field.checked = chosen.has(field.name);
    else field.value = chosen.get(field.name) ?? "";
  }
  filter(current, chosen);
}

// After Back, a browser keeps what was typed, though the list is that of the address.
if (!views.length) addEventListener("pageshow", () => document.querySelector("form.filters")?.reset());

if (views.length) {
  for (const view of views) {
    const form = view.querySelector("form");
    form?.addEventListener("submit", (event) => event.preventDefault());
    form?.addEventListener("input", () => {
      const chosen = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
      history.replaceState(null, "", `#${view.dataset.view}?${chosen}`);
      filter(view, chosen);
    });
  }
  addEventListener("hashchange", showView);
  showView();
}
