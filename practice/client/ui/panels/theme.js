const STORAGE_KEY = "practice.theme";

export function currentTheme() {
  return localStorage.getItem(STORAGE_KEY) === "light" ? "light" : "dark";
}

export function setTheme(theme) {
  localStorage.setItem(STORAGE_KEY, theme);
  for (const name of ["light", "dark"]) document.body.classList.toggle(`theme-${name}`, name === theme);
}
