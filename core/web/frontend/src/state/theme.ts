import { computed, effect, signal } from "@preact/signals";
import { readStored, writeStored } from "./storage";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(prefersDark.matches);
prefersDark.addEventListener("change", () => {
  systemIsDark.value = prefersDark.matches;
});

const chosenDark = signal(readStored<boolean>("dark"));
export const isDark = computed(() => chosenDark.value ?? systemIsDark.value);

/** Switches between light and dark. Switching back to the system's theme follows the system again. */
export function switchTheme() {
  const dark = !isDark.value;
  chosenDark.value = dark === systemIsDark.value ? null : dark;
  writeStored("dark", chosenDark.value);
}

effect(() => {
  document.documentElement.style.colorScheme = isDark.value ? "dark" : "light";
});
