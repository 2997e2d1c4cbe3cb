// Runs in the head of every page. It lets the browser paint the top of the page, and only then does
// what can wait: lay out the rest, and run the other scripts, several of which measure the page.
import { address, find, load, make } from "./dom.ts";

const root = document.documentElement;
const { dataset } = document.currentScript as HTMLScriptElement;
const FONTS = [
  "Main-Regular-common",
  "Math-Italic-common",
  "AMS-Regular-common",
  "Size1-Regular",
  "Size2-Regular",
  "Size3-Regular",
];

function chooseColours(): void {
  root.dataset.mode = localStorage.getItem("mode") || "auto";
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = root.dataset.mode === "auto" ? preferred : root.dataset.mode;
}

function hurryMaths(): void {
  // A font that comes late has the page laid out again. A page on disk may not preload one.
  for (const font of location.protocol === "file:" ? [] : FONTS) {
    const href = address(`_static/fonts/KaTeX_${font}.woff2`);
    document.head.append(make("link", { rel: "preload", as: "font", crossOrigin: "", href }));
  }
  // A reader who starts at the top need not wait for the rest.
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (!location.hash && navigation?.type === "navigate") root.classList.add("top-first");
}

/** A button shows before its script has run. Keep presses until the returned function is called. */
function holdPresses(): () => void {
  const pressed = new Set<HTMLElement>();
  const holding = new AbortController();
  const options = { capture: true, signal: holding.signal };
  const hold = (event: Event, button: HTMLElement) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    pressed.add(button);
  };
  const onClick = (event: MouseEvent) => {
    const target = event.target as Element;
    const button = target.closest<HTMLElement>("button:not(article *), .chart-enlarge");
    if (button) hold(event, button);
  };
  const onKey = (event: KeyboardEvent) => {
    const isSearch = (event.ctrlKey || event.metaKey) && event.key === "k";
    if (isSearch) hold(event, find(document, ".search-button__button"));
  };
  addEventListener("click", onClick, options);
  addEventListener("keydown", onKey, options);
  return () => {
    holding.abort();
    for (const button of pressed) button.click();
  };
}

chooseColours();
if ("maths" in dataset) hurryMaths();
const release = holdPresses();
addEventListener("DOMContentLoaded", async () => {
  await document.fonts.ready;
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  const scripts = (dataset.then ?? "").split(" ").map((path) => load(path));
  root.classList.remove("top-first");
  await Promise.allSettled(scripts);
  release();
  root.classList.add("started");
});
