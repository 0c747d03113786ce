"use strict";
const slider = document.getElementById("threshold");
const rows = [...document.querySelectorAll("tr[data-confidence]")];
const setting = Number(document.body.dataset.threshold);
const setText = (id, text) => { document.getElementById(id).textContent = text; };

function show(threshold) {
  const changed = [], rest = [];
  for (const row of rows) {
    const confidence = Number(row.dataset.confidence);
    const proposed = confidence >= threshold;
    if (proposed !== confidence >= setting) changed.push(row);
    else if (proposed) rest.push(row);
  }
  // The rows nearest the slider come first, where they can be read as it moves.
  if (threshold < setting) changed.reverse();
  rest.reverse();
  document.getElementById("changed").replaceChildren(...changed);
  document.getElementById("rest").replaceChildren(...rest);

  const garbage = changed.filter(row => row.classList.contains("garbage")).length;
  const found = changed.filter(row => row.classList.contains("found")).length;
  setText("changed-title", threshold === setting
    ? "Move the threshold to see proposals come and go"
    : `${threshold < setting ? "Gained" : "Lost"} against ${setting}: ${found} found, ${garbage} garbage, ${changed.length - found - garbage} neutral`);
  setText("rest-title", `${threshold === setting ? "Proposed" : "Proposed at both"}: ${rest.length}`);

  for (const figures of document.querySelectorAll("[data-at]")) figures.hidden = Number(figures.dataset.at) !== threshold;
  document.getElementById("cursor").setAttribute("transform", `translate(${threshold})`);
}

slider.addEventListener("input", () => {
  slider.value = Math.max(slider.valueAsNumber, Number(document.body.dataset.lowest));
  show(slider.valueAsNumber);
});
show(setting);
