// Each way in which text is drawn on the page: all that its contrast depends on.
() => {
  const backdropOf = (element) => {
    if (!element) return "";
    const style = getComputedStyle(element);
    const isClear = style.backgroundColor === "rgba(0, 0, 0, 0)" && style.backgroundImage === "none" && style.opacity === "1";
    const own = isClear ? "" : `${style.backgroundColor} ${style.backgroundImage} ${style.opacity};`;
    return own + backdropOf(element.parentElement);
  };
  const looks = new Set();
  for (const element of document.body.querySelectorAll("*")) {
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if ((hasText || element.matches("input, select, textarea")) && element.checkVisibility()) {
      const style = getComputedStyle(element);
      // axe passes over these, so they say nothing of other text that looks the same.
      const isExempt = element.closest(":disabled, [aria-disabled=true], .unseen, .skip, svg") !== null;
      looks.add(`${style.color} ${style.fontSize} ${style.fontWeight} ${isExempt} ${backdropOf(element)}`);
    }
  }
  return [...looks];
};
