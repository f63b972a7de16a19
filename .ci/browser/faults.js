// Evaluates to a list of what overlaps or is cut off on the page, with everything unfolded.
(() => {
  document.querySelectorAll("details").forEach((details) => (details.open = true));
  const faults = [];

  // A label may be turned, so it is its four corners on the screen.
  const corners = (text) => {
    const { x, y, width, height } = text.getBBox();
    const matrix = text.getScreenCTM();
    const points = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
    return points.map((point) => new DOMPoint(...point).matrixTransform(matrix));
  };
  // Two rectangles are apart if their shadows along some side of either are.
  const overlap = (a, b) =>
    [a, b].flatMap((box) => [[box[0], box[1]], [box[1], box[2]]]).every(([from, to]) => {
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      const shadow = (box) => box.map((p) => (p.x * (to.x - from.x) + p.y * (to.y - from.y)) / length);
      const [first, second] = [shadow(a), shadow(b)];
      return Math.min(Math.max(...first), Math.max(...second)) - Math.max(Math.min(...first), Math.min(...second)) > 0.5;
    });

  for (const svg of document.querySelectorAll("svg")) {
    const figure = svg.closest("figure")?.querySelector("figcaption")?.textContent ?? "a figure";
    const frame = svg.getBoundingClientRect();
    const outside = (p) => p.x < frame.left || p.x > frame.right || p.y < frame.top || p.y > frame.bottom;
    const texts = [...svg.querySelectorAll("text")].filter((text) => text.textContent.trim());
    const labels = texts.map((text) => ({ text: text.textContent, box: corners(text) }));
    labels.forEach((label, index) => {
      if (label.box.some(outside)) faults.push(`${figure}: "${label.text}" is cut off`);
      for (const other of labels.slice(0, index).filter((other) => overlap(label.box, other.box))) {
        faults.push(`${figure}: "${label.text}" overlaps "${other.text}"`);
      }
    });
  }

  for (const element of document.querySelectorAll("html, body, body :not(svg, svg *)")) {
    if (element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1) {
      faults.push(`<${element.localName}> is cut off: "${element.innerText.slice(0, 60).replace(/\s+/g, " ")}"`);
    }
  }
  return faults;
})();
