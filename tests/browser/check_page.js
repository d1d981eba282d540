// All that `check_page` needs to know of a page. It is one script, since each call into the browser takes a while.
async ({ keepWhole, passedLooks }) => {
  const waitForPartials = async () => {
    const deadline = performance.now() + 30_000;
    while (document.readyState !== "complete" || document.querySelector(".loading, .htmx-request")) {
      if (performance.now() > deadline) throw new Error("A part of the page never loaded");
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  };

  const shapeOf = (element) => {
    const children = [...element.children].map(shapeOf);
    const hasText = element.textContent.trim() !== "";
    return `${element.tagName} ${element.getAttribute("class")} ${element.getAttributeNames()} ${hasText} (${children})`;
  };

  // Removes each row or item that is built like an earlier one beside it, since axe would find the same in it.
  const dropRepeats = () => {
    for (const report of document.querySelectorAll("article.progress-report:nth-of-type(n + 3)")) report.remove();
    const shapesByParent = new Map();
    for (const element of document.querySelectorAll("tbody tr, li, .row, .board, .entry")) {
      const parent = element.parentNode;
      const shapes = shapesByParent.get(parent) ?? new Set();
      const shape = shapeOf(element);
      if (shapes.has(shape)) element.remove();
      shapesByParent.set(parent, shapes.add(shape));
    }
  };

  const backdropOf = (element) => {
    if (!element) return "";
    const style = getComputedStyle(element);
    const isClear = style.backgroundColor === "rgba(0, 0, 0, 0)" && style.backgroundImage === "none" && style.opacity === "1";
    const own = isClear ? "" : `${style.backgroundColor} ${style.backgroundImage} ${style.opacity};`;
    return own + backdropOf(element.parentElement);
  };

  // Each element that draws text, with its look: all that its contrast depends on.
  const looksOfText = () => {
    const looks = new Map();
    for (const element of document.body.querySelectorAll("*")) {
      const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
      if ((hasText || element.matches("input, select, textarea")) && element.checkVisibility()) {
        const style = getComputedStyle(element);
        // axe passes over these, so they say nothing of other text that looks the same.
        const isExempt = element.closest(":disabled, [aria-disabled=true], .unseen, .skip, svg") !== null;
        looks.set(element, `${style.color} ${style.fontSize} ${style.fontWeight} ${isExempt} ${backdropOf(element)}`);
      }
    }
    return looks;
  };

  await waitForPartials();
  await document.fonts.ready;
  const width = document.documentElement.scrollWidth;
  const links = [...document.querySelectorAll("a[href]:not([download])")].map((link) => link.href);
  if (!keepWhole) dropRepeats();
  const passed = new Set(passedLooks.split("\n"));
  const looks = looksOfText();
  for (const [element, look] of looks) element.toggleAttribute("data-new-look", !passed.has(look));

  // axe can't judge some text, such as a single character. Its look is tried again on the next page.
  const newLooks = new Set();
  const noteJudgedLooks = (checks) => {
    for (const { result, data, node } of checks) {
      if (result === true && data?.messageKey !== "hidden") newLooks.add(looks.get(node.element));
    }
    return checks;
  };

  loadAxe();
  axe.configure({
    rules: [{ id: "color-contrast", selector: "[data-new-look]" }],
    checks: [{ id: "color-contrast", after: noteJudgedLooks }],
  });
  const results = await axe.run({
    // Describing every element that passed takes nearly as long as the check itself.
    resultTypes: ["violations"],
    reporter: "no-passes",
    selectors: false,
  });
  const violations = results.violations.map((violation) => [violation.id, violation.nodes[0].html]);
  return { width, links, newLooks: [...newLooks], violations };
};
