const isSingleUse = ({ target }: Event) => target instanceof Element && target.closest("button:not([data-repeats])");

function ignore(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Makes a double click, or a held key, press a button once. The second press would otherwise land on the same button
 * of whichever row has moved into that place.
 */
export function pressButtonsOnce() {
  addEventListener("click", (event) => event.detail > 1 && isSingleUse(event) && ignore(event), true);
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && isSingleUse(event) && ignore(event),
    true,
  );
}
