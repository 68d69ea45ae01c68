// Runs in a page. Returns what the window shows, back to front, as a tree of boxes, texts and icons.
// It leaves a function `showIcons` in the page, so that they can be hidden to find their ink.
() => {
  const CONTROLS = `a, button, summary, [role=button], [role=tab], [role^=menuitem], [onclick], [data-toggle],
    [data-bs-toggle], .btn`;
  const DISABLED = ":disabled, [aria-disabled=true], .disabled, [class*=-disabled], [class*=_disabled]";
  const PRIVATE_USE = /^["']?[\ue000-\uf8ff]["']?$/;
  const CROSS = /^[×✕]$/;
  const pen = document.createElement("canvas").getContext("2d");
  const edges = (box) => [box.left, box.top, box.right, box.bottom];
  const shared = (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
  const hasArea = (box) => box[2] - box[0] > 1 && box[3] - box[1] > 1;
  const alpha = (colour) => Number(/(?:rgba\(.*,|\/)\s*([\d.]+)\)$/.exec(colour)?.[1] ?? 1);
  const shownChildren = (element) =>
    element.assignedNodes?.({ flatten: true }) ?? [...(element.shadowRoot ?? element).childNodes];
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;
  const closest = (node, selector) => node && (node.matches(selector) ? node : closest(parentOf(node), selector));
  const isWithin = (node, outer) => Boolean(node) && (node === outer || isWithin(parentOf(node), outer));
  const hasDrawing = (style) => /svg/.test(style.backgroundImage + style.maskImage);

  // A pseudo-element has no box that a script can ask for, so one that draws an icon becomes a real element.
  const drawn = [...document.body.querySelectorAll("*:not(svg *)")].flatMap((host) =>
    ["before", "after"].flatMap((side) => {
      const style = getComputedStyle(host, `::${side}`);
      if (!PRIVATE_USE.test(style.content) && !(style.content === '""' && hasDrawing(style))) return [];
      const span = document.createElement("x-icon");
      for (const property of style) span.style.setProperty(property, style.getPropertyValue(property), "important");
      for (const property of ["content", "visibility"]) span.style.removeProperty(property);
      span.textContent = style.content.slice(1, -1);
      return [{ host, side, span }];
    }),
  );
  for (const { host, side, span } of drawn) {
    host.setAttribute(`data-no-${side}`, "");
    host[side === "before" ? "prepend" : "append"](span);
  }

  function iconOf(element, style, box) {
    const side = Math.max(box[2] - box[0], box[3] - box[1]);
    if (element.localName === "svg") {
      const isChart = element.closest("[class*=chart], [class*=jvm], [id*=chart]") || side > 72;
      const comment = element.previousSibling?.previousSibling;
      const noted = comment?.nodeType === Node.COMMENT_NODE ? /icons\/icon\/(\S+)/.exec(comment.data) : null;
      return isChart ? null : { font: "", classes: noted ? `tabler-${noted[1]}` : element.classList.value };
    }
    if (element.matches("img[src*=svg]") && side <= 40) return { font: "", classes: element.className };
    if (element.children.length || element.shadowRoot) return null;
    const text = element.textContent.trim();
    if (element.localName === "x-icon") return { font: style.fontFamily, classes: element.parentElement.className };
    if (text && /material (icons|symbols)/i.test(style.fontFamily)) return { font: "", classes: `material-${text}` };
    if (PRIVATE_USE.test(text)) return { font: style.fontFamily, classes: element.className };
    if (CROSS.test(text)) return { font: "", classes: "btn-close" };
    const isField = element.matches("input, select, textarea");
    return !text && !isField && side <= 72 && hasDrawing(style) ? { font: "", classes: element.className } : null;
  }

  function textNode(text, style, line, clip) {
    pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const shown = style.textTransform === "uppercase" ? text.toUpperCase() : text;
    const ink = pen.measureText(shown);
    const baseline = (line[1] + line[3] + ink.fontBoundingBoxAscent - ink.fontBoundingBoxDescent) / 2;
    const [top, bottom] = [baseline - ink.actualBoundingBoxAscent, baseline + ink.actualBoundingBoxDescent];
    const box = shared([line[0], top, line[2] ?? line[0] + ink.width, bottom], clip);
    const [font, size] = [style.fontFamily.split(",")[0].replaceAll('"', ""), parseFloat(style.fontSize)];
    return hasArea(box) && alpha(style.color) > 0 ? [{ kind: "text", box, text: shown, font, size }] : [];
  }

  function ownText(node, style, clip) {
    const text = node.data.replace(/\s+/g, " ").trim();
    if (!text) return [];
    const range = document.createRange();
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    const lines = [...range.getClientRects()].map(edges).flatMap((line) => textNode(text, style, line, clip));
    if (!lines.length) return [];
    const box = [Math.min, Math.min, Math.max, Math.max].map((pick, at) => pick(...lines.map((line) => line.box[at])));
    const joined = { ...lines[0], box };
    texts.push({ element: parentOf(node), ...joined });
    return [joined];
  }

  function fieldText(element, style, box, clip) {
    const value = element.localName === "select" ? element.selectedOptions[0]?.text : element.value;
    const text = (value && element.type === "password" ? "•".repeat(value.length) : value) || element.placeholder;
    const line = [box[0] + parseFloat(style.paddingLeft), box[1], undefined, Math.min(box[3], box[1] + 44)];
    return text?.trim() ? textNode(text.trim(), style, line, shared(box, clip)) : [];
  }

  const [texts, icons, floating, unlabelled] = [[], [], [], []];
  const whole = [0, 0, innerWidth, innerHeight];

  function read(element, outerClip) {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.opacity === "0" || /^rect\([01]px/.test(style.clip)) return [];
    const clip = style.position === "fixed" ? whole : outerClip;
    const box = edges(element.getBoundingClientRect());
    const shows = style.visibility === "visible" && hasArea(shared(box, clip));
    const icon = iconOf(element, style, box);
    if (icon) {
      if (!shows) return [];
      icons.push({ element, node: { kind: "icon", box, ...icon, index: icons.length } });
      return [icons.at(-1).node];
    }
    if (element.matches("img, svg, canvas, video, iframe")) return shows ? [{ kind: "image", box }] : [];
    const isTicked = element.matches("[type=checkbox], [type=radio], [type=range], [type=color], [type=file]");
    if (shows && isTicked) unlabelled.push(box);
    if (shows && element.matches("select")) unlabelled.push([box[2] - 36, box[1], box[2], box[3]]);
    const inner = style.overflow === "visible" || element === document.body ? clip : shared(box, clip);
    const children = element.matches("input, select, textarea")
      ? shows && !isTicked
        ? fieldText(element, style, box, clip)
        : []
      : shownChildren(element).flatMap((child) => {
          if (child.nodeType === Node.ELEMENT_NODE) return read(child, inner);
          return child.nodeType === Node.TEXT_NODE && style.visibility === "visible"
            ? ownText(child, style, inner)
            : [];
        });
    const fill = /gradient/.test(style.backgroundImage) ? 1 : alpha(style.backgroundColor);
    const stroke = ["Top", "Bottom"].every(
      (side) => parseFloat(style[`border${side}Width`]) > 0 && alpha(style[`border${side}Color`]) > 0,
    );
    const isButton = element.matches("button, .btn");
    const isFrame = shows && (fill > 0 || stroke || (children.length && element.matches(`${CONTROLS}, li, tr`)));
    const name = isButton ? "Button" : element.matches("input, textarea") ? "Input" : "";
    const nodes = isFrame ? [{ kind: "frame", box, name, fill, stroke, opacity: +style.opacity, children }] : children;
    if (!/fixed|absolute/.test(style.position) || !(+style.zIndex >= 100)) return nodes;
    // What floats inside something that floats, as a menu does in a fixed bar, lies above it.
    let level = 0;
    for (let outer = element; outer; outer = outer.parentElement) {
      level = Math.max(level + 0.01, +getComputedStyle(outer).zIndex || 0);
    }
    floating.push({ level: element.matches(".dropdown-menu") ? level + 1 : level, nodes });
    return [];
  }

  function explain({ element, node }) {
    const pointed = getComputedStyle(element).cursor === "pointer" ? parentOf(parentOf(element)) : null;
    const control = closest(element, CONTROLS) ?? pointed;
    const [x, y] = [(node.box[0] + node.box[2]) / 2, (node.box[1] + node.box[3]) / 2];
    const gap = ({ box }) => Math.hypot(Math.max(box[0] - x, x - box[2], 0), Math.max(box[1] - y, y - box[3], 0));
    const holder = control ?? parentOf(element.localName === "x-icon" ? element.parentElement : element);
    const own = texts.filter((text) => isWithin(text.element, holder));
    const words = own.filter((text) => !text.element.closest(".badge, .label") || text.element.contains(element));
    const label = words.sort((a, b) => gap(a) - gap(b) + 2 * (a.box[1] - b.box[1]))[0];
    const titled = [element, element.parentElement, control].flatMap((outer) =>
      ["title", "data-original-title", "data-bs-original-title", "aria-label"].map((key) => outer?.getAttribute(key)),
    );
    const dialog = [...document.querySelectorAll(".modal.show, [aria-modal=true], :modal")].find((one) =>
      one.checkVisibility({ visibilityProperty: true }),
    );
    Object.assign(node, {
      interactive: Boolean(control),
      label: label && (control || gap(label) < 40) ? { text: label.text, box: label.box } : null,
      title: titled.find(Boolean)?.trim() ?? "",
      inPager: Boolean(element.closest(".pagination")),
      isPicture: Boolean(
        element.closest("[class*=brand-icon], .navbar-brand, .app-brand, .avatar, [class*=star-rating]"),
      ),
      isDimmed: Boolean(dialog && !isWithin(element, dialog)),
      isDisabled: Boolean(closest(element, DISABLED)) || getComputedStyle(element).cursor === "not-allowed",
      sharesControl: Boolean(control) && icons.some((other) => other.node !== node && control.contains(other.element)),
    });
  }

  document.head.append(
    Object.assign(document.createElement("style"), {
      textContent: "[data-no-before]::before, [data-no-after]::after { content: none !important }",
    }),
  );
  const children = read(document.body, whole);
  const walk = (node) => [node, ...(node.children ?? []).flatMap(walk)];
  for (const { nodes } of floating.sort((a, b) => a.level - b.level)) {
    const covers = nodes.flatMap(walk).filter(({ fill }) => fill === 1);
    for (const below of children.flatMap(walk))
      below.isCovered ||= covers.some(({ box }) => hasArea(shared(box, below.box)));
    children.push(...nodes);
  }
  icons.forEach(explain);
  window.showIcons = (shown) => {
    for (const { element } of icons) element.style.setProperty("clip-path", shown ? "" : "inset(50%)", "important");
  };
  return { root: { kind: "frame", box: whole, name: "Page", fill: 1, opacity: 1, children }, unlabelled };
};
