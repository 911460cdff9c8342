// The report's filters and sliders.

/** @type {(name: string) => string} */
const chosen = (name) => /** @type {HTMLInputElement} */ (document.querySelector(`[name=${name}]`)).value;

function applyFilters() {
  const cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll('[data-finding]')]);
  for (const card of cards) {
    const fits = ['kind', 'rule'].every((name) => !chosen(name) || card.dataset[name] === chosen(name))
      && (card.textContent ?? '').toLowerCase().includes(chosen('text').toLowerCase());
    for (const each of [card, ...document.querySelectorAll(`[data-box="${card.dataset.finding}"]`)]) each.toggleAttribute('hidden', !fits);
  }
  document.querySelector('output')?.replaceChildren(`${cards.filter((card) => !card.hidden).length} of ${cards.length} shown`);
}

document.querySelector('.filters')?.addEventListener('input', applyFilters);
for (const pair of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('.compare'))) {
  pair.addEventListener('input', ({ target }) => pair.style.setProperty('--split', `${/** @type {HTMLInputElement} */ (target).value}%`));
}
