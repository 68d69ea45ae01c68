"use strict";
(() => {
  var __defProp = Object.defineProperty;
  var __defProps = Object.defineProperties;
  var __getOwnPropDescs = Object.getOwnPropertyDescriptors;
  var __getOwnPropSymbols = Object.getOwnPropertySymbols;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __propIsEnum = Object.prototype.propertyIsEnumerable;
  var __defNormalProp = (obj, key, value) => key in obj ? __defProp(obj, key, { enumerable: true, configurable: true, writable: true, value }) : obj[key] = value;
  var __spreadValues = (a, b) => {
    for (var prop in b || (b = {}))
      if (__hasOwnProp.call(b, prop))
        __defNormalProp(a, prop, b[prop]);
    if (__getOwnPropSymbols)
      for (var prop of __getOwnPropSymbols(b)) {
        if (__propIsEnum.call(b, prop))
          __defNormalProp(a, prop, b[prop]);
      }
    return a;
  };
  var __spreadProps = (a, b) => __defProps(a, __getOwnPropDescs(b));
  var __objRest = (source, exclude) => {
    var target = {};
    for (var prop in source)
      if (__hasOwnProp.call(source, prop) && exclude.indexOf(prop) < 0)
        target[prop] = source[prop];
    if (source != null && __getOwnPropSymbols)
      for (var prop of __getOwnPropSymbols(source)) {
        if (exclude.indexOf(prop) < 0 && __propIsEnum.call(source, prop))
          target[prop] = source[prop];
      }
    return target;
  };
  var __publicField = (obj, key, value) => __defNormalProp(obj, typeof key !== "symbol" ? key + "" : key, value);

  // plugin_figma/sandbox/refusal.ts
  var Refusal = class extends Error {
  };
  function sentenceFor(thrown) {
    if (thrown instanceof Refusal) return thrown.message;
    return `Figma refused: ${String(thrown).replace(/^(\w*Error: )?(in \w+: )?/, "")}`;
  }

  // plugin_figma/sandbox/actions.ts
  function whyReadOnly() {
    return figma.editorType === "dev" ? "Dev Mode cannot edit layers: switch to Design to change the file." : null;
  }
  function requireEditable() {
    const reason = whyReadOnly();
    if (reason) throw new Refusal(reason);
  }
  async function asUndoStep(action) {
    if (whyReadOnly()) return action();
    figma.commitUndo();
    try {
      return await action();
    } finally {
      figma.commitUndo();
    }
  }

  // plugin_figma/sandbox/layers.ts
  var LARGEST_ICON_PX = 128;
  function isFrameLike(node) {
    return node.type === "FRAME" || node.type === "COMPONENT" || node.type === "INSTANCE";
  }
  function isLayer(node) {
    return node.type !== "PAGE" && node.type !== "DOCUMENT";
  }
  function isIconSized(layer) {
    return layer.type !== "SECTION" && Math.max(layer.width, layer.height) <= LARGEST_ICON_PX;
  }
  async function findLayer(id) {
    const node = await figma.getNodeByIdAsync(id);
    return node && !node.removed && node.parent && isLayer(node) ? node : null;
  }
  async function findLayers(ids) {
    return (await Promise.all(ids.map(findLayer))).filter((layer) => layer !== null);
  }
  async function requireLayer(id) {
    const layer = await findLayer(id);
    if (!layer) throw new Refusal("That layer is no longer in the file.");
    return layer;
  }
  function ancestorsOf(layer) {
    const ancestors = [];
    for (let node = layer.parent; node && isLayer(node); node = node.parent) ancestors.push(node);
    return ancestors;
  }
  function lineageOf(layer) {
    return [layer, ...ancestorsOf(layer)];
  }
  function layersIn(layer) {
    return "findAll" in layer ? [layer, ...layer.findAll()] : [layer];
  }
  function textsIn(layer) {
    return layersIn(layer).filter((node) => node.type === "TEXT");
  }
  function isShown(layer) {
    return lineageOf(layer).every((node) => node.visible && !("opacity" in node && node.opacity === 0));
  }
  function isInsideInstance(layer) {
    return ancestorsOf(layer).some((node) => node.type === "INSTANCE");
  }
  function isOnCurrentPage(layer) {
    var _a, _b;
    return ((_b = ((_a = ancestorsOf(layer).pop()) != null ? _a : layer).parent) == null ? void 0 : _b.id) === figma.currentPage.id;
  }
  function screenOf(layer) {
    var _a;
    const outermost = ancestorsOf(layer).filter((node) => node.type !== "SECTION");
    return (_a = outermost.pop()) != null ? _a : layer;
  }
  function parentOf(layer) {
    if (!layer.parent) throw new Refusal("That layer is no longer in the file.");
    return layer.parent;
  }
  async function componentOf(layer) {
    if (layer.type === "INSTANCE") return layer.getMainComponentAsync();
    return layer.type === "COMPONENT" ? layer : null;
  }
  function componentName(component) {
    var _a;
    return ((_a = component.parent) == null ? void 0 : _a.type) === "COMPONENT_SET" ? component.parent.name : component.name;
  }
  function searchQuickly(search) {
    figma.skipInvisibleInstanceChildren = true;
    try {
      return search();
    } finally {
      figma.skipInvisibleInstanceChildren = false;
    }
  }
  function breathe() {
    return new Promise((resolve) => setTimeout(resolve, 0));
  }

  // plugin_figma/sandbox/messages.ts
  var NAMESPACE = "glyphwise";
  var PANEL_SIZE_PX = { width: 380, height: 620, minWidth: 360, minHeight: 400 };

  // plugin_figma/sandbox/storage.ts
  function read(node, key) {
    return node.getSharedPluginData(NAMESPACE, key);
  }
  function write(node, key, value) {
    if (read(node, key) !== value) node.setSharedPluginData(NAMESPACE, key, value);
  }
  function readAll(node) {
    const keys = node.getSharedPluginDataKeys(NAMESPACE);
    return Object.fromEntries(keys.map((key) => [key, node.getSharedPluginData(NAMESPACE, key)]));
  }
  function findWith(root, keys) {
    if (root.type === "DOCUMENT" || !("findAllWithCriteria" in root)) return [];
    return searchQuickly(() => root.findAllWithCriteria({ sharedPluginData: { namespace: NAMESPACE, keys } }));
  }

  // plugin_figma/sandbox/annotations.ts
  var PREFIX = "Tooltip: ";
  function tooltipAnnotationOf(control) {
    var _a, _b, _c;
    return (_c = (_b = (_a = carrierOf(control)) == null ? void 0 : _a.annotations.find(isTooltip)) == null ? void 0 : _b.label) != null ? _c : null;
  }
  function annotate(control, edit) {
    var _a, _b;
    const carrier = carrierOf(control);
    if (!carrier) throw new Refusal(`\u201C${control.name}\u201D is a kind of layer that takes no annotations.`);
    const [title = "", ...description] = ((_a = tooltipAnnotationOf(control)) != null ? _a : "").slice(PREFIX.length).split("\n");
    if (!["", edit.expected, edit.title].includes(title))
      throw new Refusal(`The annotation of \u201C${control.name}\u201D has changed since the check.`);
    const label = [PREFIX + edit.title, (_b = edit.description) != null ? _b : description.join("\n")].join("\n").trim();
    const theirs = carrier.annotations.filter((annotation) => !isTooltip(annotation)).map(writable);
    try {
      carrier.annotations = [...theirs, { label }];
    } catch (e) {
      throw new Refusal("Figma allows no annotation here, perhaps on this plan: create a tooltip on the canvas instead.");
    }
    write(control, "annotated", "yes");
  }
  function copyAnnotations(from, to) {
    var _a, _b;
    const annotations = (_b = (_a = carrierOf(from)) == null ? void 0 : _a.annotations) != null ? _b : [];
    if (annotations.length) to.annotations = annotations.map(writable);
  }
  function carrierOf(control) {
    return "annotations" in control ? control : layersIn(control).find((layer) => "annotations" in layer);
  }
  function isTooltip(annotation) {
    var _a, _b;
    return (_b = (_a = annotation.label) == null ? void 0 : _a.startsWith(PREFIX)) != null ? _b : false;
  }
  function writable(_a) {
    var _b = _a, { label, labelMarkdown } = _b, rest = __objRest(_b, ["label", "labelMarkdown"]);
    if (labelMarkdown) return __spreadProps(__spreadValues({}, rest), { labelMarkdown });
    return label ? __spreadProps(__spreadValues({}, rest), { label }) : rest;
  }

  // plugin_figma/sandbox/geometry.ts
  function boundsOf(layer) {
    var _a;
    const [[, , x], [, , y]] = layer.absoluteTransform;
    return (_a = layer.absoluteBoundingBox) != null ? _a : { x, y, width: layer.width, height: layer.height };
  }
  function inkOf(layer) {
    var _a;
    return (_a = "absoluteRenderBounds" in layer ? layer.absoluteRenderBounds : null) != null ? _a : boundsOf(layer);
  }
  function centreOf(area) {
    return { x: area.x + area.width / 2, y: area.y + area.height / 2 };
  }
  function centredOn(centre, { width, height }) {
    return { x: centre.x - width / 2, y: centre.y - height / 2, width, height };
  }
  function slidInto(screen, area) {
    return __spreadProps(__spreadValues({}, area), { x: Math.max(screen.x, Math.min(area.x, screen.x + screen.width - area.width)) });
  }
  function containerTransform(layer) {
    let container = layer.parent;
    while ((container == null ? void 0 : container.type) === "GROUP" || (container == null ? void 0 : container.type) === "BOOLEAN_OPERATION") container = container.parent;
    return container && "absoluteTransform" in container ? container.absoluteTransform : uprightAt({ x: 0, y: 0 });
  }
  function setPageTransform(layer, [[e, f, x], [g, h, y]]) {
    const [[a, b, left], [c, d, top]] = containerTransform(layer);
    const determinant = a * d - b * c;
    const across = (u, v) => (d * u - b * v) / determinant;
    const down = (u, v) => (a * v - c * u) / determinant;
    layer.relativeTransform = [
      [across(e, g), across(f, h), across(x - left, y - top)],
      [down(e, g), down(f, h), down(x - left, y - top)]
    ];
  }
  function standAt(layer, point) {
    setPageTransform(layer, uprightAt(point));
  }
  function uprightAt({ x, y }) {
    return [
      [1, 0, x],
      [0, 1, y]
    ];
  }
  function isUpright(layer) {
    const [[a], [, d]] = layer.absoluteTransform;
    return a > 0.9999 && d > 0.9999;
  }
  function hasAutoLayout(node) {
    return node !== null && "layoutMode" in node && node.layoutMode !== "NONE";
  }

  // plugin_figma/sandbox/placing.ts
  function addFloating(parent, layer) {
    keepingRows(parent, () => {
      parent.appendChild(layer);
      if (hasAutoLayout(parent)) layer.layoutPositioning = "ABSOLUTE";
    });
  }
  function takePlaceOf(old, layer) {
    const parent = parentOf(old);
    const place = boundsOf(layer);
    const index = parent.children.findIndex((child) => child.id === old.id);
    const cell = isGrid(parent) ? cellOf(old) : null;
    keepingRows(parent, () => {
      parent.insertChild(index, layer);
      if (hasAutoLayout(parent) && "layoutPositioning" in old) layer.layoutPositioning = old.layoutPositioning;
      if ("constraints" in old) layer.constraints = old.constraints;
      standAt(layer, place);
      old.remove();
      if (cell && isGrid(parent)) occupy(parent, cell, layer);
    });
  }
  function isGrid(node) {
    return "layoutMode" in node && node.layoutMode === "GRID";
  }
  function keepingRows(parent, work) {
    if (!isGrid(parent)) {
      work();
      return;
    }
    const rows = parent.gridRowCount;
    work();
    if (parent.gridRowCount !== rows && parent.gridAutoTracks !== "ROWS") parent.gridRowCount = rows;
  }
  function cellOf(layer) {
    if (!("gridRowSpan" in layer) || layer.layoutPositioning === "ABSOLUTE") return null;
    const { gridRowSpan, gridColumnSpan, gridChildHorizontalAlign, gridChildVerticalAlign } = layer;
    return {
      row: layer.gridRowAnchorIndex,
      column: layer.gridColumnAnchorIndex,
      settings: { gridRowSpan, gridColumnSpan, gridChildHorizontalAlign, gridChildVerticalAlign }
    };
  }
  function occupy(grid, cell, layer) {
    const isManual = grid.gridItemsPositioning !== "ROW_AUTO_FLOW";
    if (isManual && cell.row < grid.gridRowCount) layer.setGridChildPosition(cell.row, cell.column);
    Object.assign(layer, cell.settings);
  }

  // plugin_figma/sandbox/shapes.ts
  var REGULAR = { family: "Inter", style: "Regular" };
  var BOLD = { family: "Inter", style: "Bold" };
  var SMALLEST_SIZE = 0.01;
  var SMALLEST_FONT_SIZE = 1;
  async function loadShapeFonts() {
    await Promise.all([figma.loadFontAsync(REGULAR), figma.loadFontAsync(BOLD)]);
  }
  function createShape(shape, projection) {
    const layer = createLayer(shape, projection);
    if (shape.name) layer.name = shape.name;
    return layer;
  }
  function createArtwork(svg, area) {
    const artwork = figma.createNodeFromSvg(svg);
    artwork.fills = [];
    return fitted(artwork, area);
  }
  function fitted(artwork, area) {
    artwork.rescale(Math.max(SMALLEST_SIZE, Math.min(area.width / artwork.width, area.height / artwork.height)));
    standAt(artwork, centredOn(centreOf(area), artwork));
    return artwork;
  }
  function createLayer(shape, projection) {
    switch (shape.shape) {
      case "rectangle":
        return createRectangle(shape, projection);
      case "line":
        return createLine(shape, projection);
      case "text":
        return createText(shape, projection);
      case "artwork":
        return createArtwork(shape.svg, projection.area(shape.box));
    }
  }
  function createRectangle(shape, projection) {
    const rectangle = figma.createRectangle();
    const area = projection.area(shape.box);
    rectangle.resize(Math.max(SMALLEST_SIZE, area.width), Math.max(SMALLEST_SIZE, area.height));
    rectangle.cornerRadius = projection.length(shape.radius);
    rectangle.fills = paintsOf(shape.fill);
    rectangle.strokeAlign = "CENTER";
    setStroke(rectangle, shape, projection);
    standAt(rectangle, area);
    return rectangle;
  }
  function createLine(shape, projection) {
    const line = figma.createLine();
    const [start, end] = [projection.point(shape.start), projection.point(shape.end)];
    const angle = Math.atan2(end.y - start.y, end.x - start.x);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    line.resize(Math.max(SMALLEST_SIZE, Math.hypot(end.x - start.x, end.y - start.y)), 0);
    setStroke(line, shape, projection);
    const half = projection.length(shape.stroke_width) / 2;
    line.relativeTransform = [
      [cos, -sin, start.x - half * sin],
      [sin, cos, start.y + half * cos]
    ];
    return line;
  }
  function createText(shape, projection) {
    const text = figma.createText();
    text.fontName = shape.bold ? BOLD : REGULAR;
    text.fontSize = Math.max(SMALLEST_FONT_SIZE, projection.length(shape.size));
    text.textAutoResize = "WIDTH_AND_HEIGHT";
    text.textAlignHorizontal = shape.centred ? "CENTER" : "LEFT";
    text.characters = shape.text;
    text.fills = paintsOf(shape.fill);
    const area = projection.area(shape.box);
    const centred = centredOn(centreOf(area), text);
    standAt(text, { x: shape.centred ? centred.x : area.x, y: centred.y });
    return text;
  }
  function setStroke(layer, shape, projection) {
    const weight = projection.length(shape.stroke_width);
    layer.strokes = paintsOf(shape.stroke);
    layer.strokeWeight = weight;
    if (shape.dashed) layer.dashPattern = [3 * weight, 2 * weight];
  }
  function paintsOf(colour) {
    return colour ? [figma.util.solidPaint(colour)] : [];
  }

  // plugin_figma/sandbox/text.ts
  async function loadFontsIn(layer) {
    for (const text of textsIn(layer)) {
      const fonts = fontsOf(text);
      if (text.hasMissingFont) {
        const families = [...new Set(fonts.map((font) => font.family))];
        throw new Refusal(`A tooltip was left as it is, because its font (${families.join(", ")}) is missing.`);
      }
      await Promise.all(fonts.map((font) => figma.loadFontAsync(font)));
    }
  }
  async function setText(text, characters) {
    await loadFontsIn(text);
    if (!setThroughProperty(text, "characters", characters)) text.characters = characters;
    if (text.characters !== characters) throw new Refusal("Figma did not take the new text of a tooltip.");
  }
  function hide(text) {
    if (!setThroughProperty(text, "visible", false)) text.visible = false;
  }
  function setThroughProperty(text, field, value) {
    var _a;
    const property = (_a = text.componentPropertyReferences) == null ? void 0 : _a[field];
    if (!property) return false;
    const owner = ancestorsOf(text).find((node) => node.type === "INSTANCE" && property in node.componentProperties);
    if ((owner == null ? void 0 : owner.type) !== "INSTANCE") return false;
    owner.setProperties({ [property]: value });
    return true;
  }
  function fontsOf(text) {
    if (text.fontName !== figma.mixed) return [text.fontName];
    return text.getStyledTextSegments(["fontName"]).map((segment) => segment.fontName);
  }

  // plugin_figma/sandbox/bubbles.ts
  var TOOLTIP_NAME = /tool[ _-]?tip/i;
  var LIBRARY_PAGE_NAME = /tool[ _-]?tip|component|design system|ui kit/i;
  async function findTooltipComponent() {
    const libraries = figma.root.children.filter((page) => LIBRARY_PAGE_NAME.test(page.name));
    for (const page of /* @__PURE__ */ new Set([figma.currentPage, ...libraries])) {
      await page.loadAsync();
      const component = await tooltipComponentOn(page);
      if (component) return component;
    }
    return null;
  }
  async function addBubble(control, edit, projection, component) {
    const screen = screenOf(control);
    const holder = holderFor(screen);
    if ((await tooltipsIn(holder)).some((tooltip) => tooltip.control.id === control.id)) {
      throw new Refusal(`\u201C${control.name}\u201D has a tooltip already.`);
    }
    const instance = component && await createInstance(component, edit.text);
    const bubble = instance != null ? instance : await createPlainBubble(edit, projection);
    const planned = instance ? facing(boundsOf(control), projection.area(edit.box), instance) : boundsOf(bubble);
    addFloating(holder, bubble);
    standAt(bubble, slidInto(boundsOf(screen), planned));
    write(bubble, "tooltipFor", control.id);
    write(control, "tooltipAnchor", control.id);
  }
  async function bubblesBeside(screen) {
    const holder = holderFor(screen);
    const tooltips = holder === screen ? [] : await tooltipsIn(holder);
    return tooltips.filter(({ control }) => screenOf(control).id === screen.id).map(({ bubble }) => bubble.id);
  }
  async function tooltipsIn(holder) {
    const bubbles = findWith(holder, ["tooltipFor"]).map((bubble) => ({ bubble, id: read(bubble, "tooltipFor") }));
    if (!bubbles.length) return [];
    const controls = [
      ...findWith(holder, ["tooltipAnchor"]).map((control) => ({ control, id: read(control, "tooltipAnchor") })),
      ...(await findLayers(bubbles.map(({ id }) => id))).map((control) => ({ control, id: control.id }))
    ];
    return bubbles.flatMap(({ bubble, id }) => {
      const { x, y } = centreOf(boundsOf(bubble));
      const distanceTo = (control2) => {
        const centre = centreOf(boundsOf(control2));
        return Math.hypot(centre.x - x, centre.y - y);
      };
      const candidates = controls.filter((each) => each.id === id).map(({ control: control2 }) => control2);
      const [control] = candidates.sort((one, other) => distanceTo(one) - distanceTo(other));
      return control ? [{ bubble, control }] : [];
    });
  }
  function holderFor(screen) {
    return screen.type === "FRAME" ? screen : parentOf(screen);
  }
  async function tooltipComponentOn(page) {
    var _a;
    const found = searchQuickly(() => page.findAllWithCriteria({ types: ["INSTANCE", "COMPONENT"] }));
    const named = found.filter(
      (layer) => TOOLTIP_NAME.test(layer.type === "COMPONENT" ? componentName(layer) : layer.name)
    );
    const components = /* @__PURE__ */ new Set();
    for (const layer of named) {
      const component = await componentOf(layer);
      if (component && TOOLTIP_NAME.test(componentName(component)) && shownTextsIn(component).length) {
        components.add(component);
      }
    }
    const plainest = [...components].sort((one, other) => one.findAll().length - other.findAll().length);
    return (_a = plainest[0]) != null ? _a : null;
  }
  async function createInstance(component, characters) {
    const instance = component.createInstance();
    try {
      await loadFontsIn(instance);
      const [first, ...others] = shownTextsIn(instance);
      if (first) await setText(first, characters);
      others.forEach(hide);
      return instance;
    } catch (e) {
      instance.remove();
      return null;
    }
  }
  async function createPlainBubble(edit, projection) {
    await loadShapeFonts();
    const layers = edit.shapes.map((shape) => createShape(shape, projection));
    const bubble = figma.group(layers, figma.currentPage);
    bubble.name = "Tooltip";
    bubble.expanded = false;
    return bubble;
  }
  function shownTextsIn(layer) {
    return textsIn(layer).filter(isShown);
  }
  function facing(control, planned, { width, height }) {
    const centred = centredOn(centreOf(planned), { width, height });
    if (planned.y >= control.y + control.height) return __spreadProps(__spreadValues({}, centred), { y: planned.y });
    if (planned.y + planned.height <= control.y) return __spreadProps(__spreadValues({}, centred), { y: planned.y + planned.height - height });
    return __spreadProps(__spreadValues({}, centred), { x: planned.x >= control.x ? planned.x : planned.x + planned.width - width });
  }

  // plugin_figma/sandbox/exporting.ts
  function exportPng(frame, scale) {
    const constraint = { type: "SCALE", value: scale };
    return ifVisible(
      frame,
      () => frame.exportAsync({ format: "PNG", constraint, useAbsoluteBounds: true, colorProfile: "SRGB" })
    );
  }
  function exportSvg(icon) {
    return ifVisible(
      icon,
      () => icon.exportAsync({ format: "SVG_STRING", useAbsoluteBounds: isFrameLike(icon), colorProfile: "SRGB" })
    );
  }
  async function ifVisible(layer, work) {
    if (!isShown(layer)) throw new Refusal(`\u201C${layer.name}\u201D is hidden: show it to check it.`);
    try {
      return await work();
    } catch (thrown) {
      throw String(thrown).includes("visible layers") ? new Refusal(`\u201C${layer.name}\u201D has nothing visible in it.`) : thrown;
    }
  }

  // plugin_figma/sandbox/projection.ts
  var ROUNDING_PX = 2;
  var Projection = class {
    constructor(origin, scale) {
      __publicField(this, "origin", origin);
      __publicField(this, "scale", scale);
    }
    length(pixels) {
      return pixels / this.scale;
    }
    point([x, y]) {
      return { x: this.origin.x + this.length(x), y: this.origin.y + this.length(y) };
    }
    area([x, y, width, height]) {
      return __spreadProps(__spreadValues({}, this.point([x, y])), { width: this.length(width), height: this.length(height) });
    }
  };
  var lastExports = /* @__PURE__ */ new Map();
  function locateExport(frame, png, scale) {
    const header = new DataView(png.buffer, png.byteOffset);
    const size = { width: header.getUint32(16) / scale, height: header.getUint32(20) / scale };
    const misfitPx = (box) => scale * Math.max(Math.abs(box.width - size.width), Math.abs(box.height - size.height));
    const [bounds, ink] = [boundsOf(frame), inkOf(frame)];
    const nearest = misfitPx(bounds) <= misfitPx(ink) ? bounds : ink;
    const area = misfitPx(nearest) <= ROUNDING_PX ? __spreadValues(__spreadValues({}, nearest), size) : centredOn(centreOf(bounds), size);
    lastExports.set(frame.id, { offset: { x: area.x - bounds.x, y: area.y - bounds.y }, scale });
    return area;
  }
  function projectionOf(frame) {
    const exported = lastExports.get(frame.id);
    if (!exported) throw new Refusal(`\u201C${frame.name}\u201D has not been checked yet.`);
    const { x, y } = boundsOf(frame);
    return new Projection({ x: x + exported.offset.x, y: y + exported.offset.y }, exported.scale);
  }

  // plugin_figma/sandbox/overlay.ts
  var NAMES = { findings: "Glyphwise overlay", revision: "Glyphwise revision marks" };
  var SHAPES_AT_A_TIME = 100;
  var pagesDrawnOn = /* @__PURE__ */ new Set();
  var overlayIds = /* @__PURE__ */ new Set();
  var pinned = false;
  function isOverlay(layer) {
    return layer.type === "GROUP" && read(layer, "overlay") !== "";
  }
  function wasOverlay(id) {
    return overlayIds.has(id);
  }
  function adoptPin() {
    pinned = overlaysOn(figma.currentPage, "findings").some((group) => read(group, "pinned"));
    return pinned;
  }
  function pinOverlay(pin) {
    pinned = pin;
    pagesDrawnOn.add(figma.currentPage);
    for (const group of ourOverlays("findings")) write(group, "pinned", pin ? "yes" : "");
  }
  async function drawOverlay(asked) {
    const drawings = [];
    for (const { frame: id, shapes } of asked) {
      const frame = await findLayer(id);
      if (frame && isOnCurrentPage(frame)) drawings.push({ shapes, projection: projectionOf(frame) });
    }
    if (asked.length && !drawings.length) return;
    const replace = () => replaceOverlay("findings", drawings);
    const isRedrawing = drawings.length > 0 && overlaysOn(figma.currentPage, "findings").length > 0;
    await (isRedrawing ? replace() : asUndoStep(replace));
  }
  async function replaceOverlay(kind, drawings) {
    await loadShapeFonts();
    const page = figma.currentPage;
    const digest = hash(JSON.stringify(drawings));
    const present = overlaysOn(page, kind);
    if (present.length === 1 && present.every((group2) => read(group2, "digest") === digest)) return;
    present.forEach(remove);
    const waiting = drawings.flatMap(({ shapes, projection }) => shapes.map((shape) => ({ shape, projection })));
    const createSome = () => waiting.splice(0, SHAPES_AT_A_TIME).map(({ shape, projection }) => createShape(shape, projection));
    if (!waiting.length) return;
    pagesDrawnOn.add(page);
    const group = createGroup(createSome(), page, kind);
    while (waiting.length) {
      await breathe();
      if (group.removed) return;
      for (const layer of createSome()) group.appendChild(layer);
    }
    write(group, "digest", digest);
  }
  function removeUnpinnedOverlays() {
    for (const group of ourOverlays()) if (!read(group, "pinned")) remove(group);
  }
  async function withoutOverlays(frame, work) {
    const strays = whyReadOnly() ? [] : findWith(frame, ["overlay"]).filter((group) => group.visible);
    for (const group of strays) group.visible = false;
    try {
      return await work();
    } finally {
      for (const group of strays) if (!group.removed) group.visible = true;
    }
  }
  function createGroup(layers, page, kind) {
    const group = figma.group(layers, page);
    overlayIds.add(group.id);
    write(group, "overlay", kind);
    if (pinned && kind === "findings") write(group, "pinned", "yes");
    group.name = NAMES[kind];
    group.locked = true;
    group.expanded = false;
    return group;
  }
  function remove(group) {
    overlayIds.add(group.id);
    group.remove();
  }
  function overlaysOn(page, kind) {
    return findWith(page, ["overlay"]).filter((group) => !kind || read(group, "overlay") === kind);
  }
  function ourOverlays(kind) {
    return [...pagesDrawnOn].flatMap((page) => page.removed ? [] : overlaysOn(page, kind));
  }
  function hash(text) {
    let value = 2166136261;
    for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 16777619);
    return (value >>> 0).toString(16);
  }

  // plugin_figma/sandbox/capture.ts
  var SHARP_SCALES = [2, 1.5];
  var COMFORTABLE_PIXELS = 16e6;
  var MOST_PIXELS = 64e6;
  async function capture(id) {
    const frame = await requireLayer(id);
    const scale = scaleFor(frame);
    const png = await withoutOverlays(frame, () => exportPng(frame, scale));
    const area = locateExport(frame, png, scale);
    await breathe();
    return __spreadProps(__spreadValues({
      name: frame.name,
      png,
      area
    }, await exportTree(frame)), {
      documentData: readAll(figma.root),
      bubblesBeside: await bubblesBeside(frame)
    });
  }
  async function exportTrees(ids) {
    const trees = [];
    for (const layer of await findLayers(ids)) trees.push(await exportTree(layer));
    return trees;
  }
  function scaleFor(frame) {
    const { width, height } = boundsOf(frame);
    const sharp = SHARP_SCALES.find((scale) => width * height * scale ** 2 <= COMFORTABLE_PIXELS);
    return sharp != null ? sharp : Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)));
  }
  async function exportTree(root) {
    const tree = JSON.stringify(await root.exportAsync({ format: "JSON_REST_V1" }));
    const extras = {};
    for (const layer of [root, ...findWith(root, ["marks", "annotated", "tooltipFor", "tooltipAnchor", "overlay"])]) {
      const annotation = read(layer, "annotated") ? tooltipAnnotationOf(layer) : null;
      extras[layer.id] = { data: readAll(layer), annotation };
    }
    return { tree, extras };
  }

  // plugin_figma/sandbox/marks.ts
  var MARKS_FORMAT = 1;
  async function mark(targets, change) {
    const slots = targets === "document" ? [slotOn(figma.root)] : await slotsOfTargets(targets);
    update(slots, (marks) => changed(marks, change));
  }
  async function marksOf(layer) {
    return (await slotsOf(layer)).map(load).reduce((beneath, own) => __spreadValues(__spreadValues({}, beneath), own));
  }
  async function restoreIgnored(frames, components) {
    const layers = (await findLayers(frames)).flatMap((frame) => [frame, ...findWith(frame, ["marks"])]);
    const stored = Object.keys(readAll(figma.root)).flatMap((key) => {
      var _a, _b;
      return (_b = (_a = /^component:(.*)/.exec(key)) == null ? void 0 : _a[1]) != null ? _b : [];
    });
    const used = stored.filter((key) => components.includes(key.replace(/;.*/, "")));
    const slots = [slotOn(figma.root), ...layers.map(slotOn), ...used.map(slotFor)];
    update(slots, (marks) => __spreadProps(__spreadValues({}, marks), { ignored: [], is_icon: marks.is_icon ? true : null }));
  }
  function changed(marks, _a) {
    var _b = _a, { ignore, unignore } = _b, fields = __objRest(_b, ["ignore", "unignore"]);
    var _a2;
    const given = Object.entries(fields).filter(([, value]) => value !== void 0);
    const others = ((_a2 = marks.ignored) != null ? _a2 : []).filter((rule) => rule !== ignore && rule !== unignore);
    return __spreadProps(__spreadValues(__spreadValues({}, marks), Object.fromEntries(given)), { ignored: ignore ? [...others, ignore] : others });
  }
  function update(slots, change) {
    const loaded = slots.map((slot) => ({ slot, marks: load(slot) }));
    for (const { slot, marks } of loaded) save(slot, change(marks));
  }
  async function slotsOfTargets(targets) {
    const slots = [];
    for (const { layer, component_key } of targets) {
      if (component_key) slots.push(slotFor(component_key));
      else if (layer) slots.push(...await slotsOf(await requireLayer(layer)));
    }
    if (!slots.length) throw new Refusal("This icon is part of a picture, so it has no layer to keep that on.");
    return slots;
  }
  async function slotsOf(layer) {
    const component = await componentOf(layer);
    if (component) return [slotFor(component.key)];
    const owner = ancestorsOf(layer).find(({ type }) => type === "INSTANCE" || type === "COMPONENT");
    const whole = owner && layer.type !== "TEXT" ? await componentOf(owner) : null;
    if (!whole) return [slotOn(layer)];
    const part = slotFor(`${whole.key};${layer.id.replace(/.*;/, "")}`);
    return read(layer, "marks") ? [part, slotOn(layer)] : [part];
  }
  function slotOn(node) {
    return { node, key: "marks" };
  }
  function slotFor(componentKey) {
    return { node: figma.root, key: `component:${componentKey}` };
  }
  function load({ node, key }) {
    var _a;
    let marks;
    try {
      marks = __spreadValues({}, JSON.parse(read(node, key) || "{}"));
    } catch (e) {
      throw new Refusal(`The Glyphwise notes on \u201C${node.name}\u201D are damaged, so they were left as they are.`);
    }
    if (((_a = marks.format) != null ? _a : MARKS_FORMAT) > MARKS_FORMAT) {
      throw new Refusal(`\u201C${node.name}\u201D has notes from a newer Glyphwise: upgrade it and run \u201Cglyphwise setup\u201D.`);
    }
    return marks;
  }
  function save({ node, key }, marks) {
    const isEmpty = (value) => value === null || Array.isArray(value) && !value.length;
    const said = Object.entries(marks).filter(([field, value]) => field !== "format" && !isEmpty(value));
    write(node, key, said.length ? JSON.stringify(__spreadValues({ format: MARKS_FORMAT }, Object.fromEntries(said))) : "");
  }

  // plugin_figma/sandbox/icons.ts
  async function readIcon(id) {
    var _a;
    const layer = await requireLayer(id);
    const component = await componentOf(layer);
    const checked = read(layer, "checked");
    const icon = wrapperOf(layer);
    const { width, height } = areaOf(icon);
    return {
      svg: await exportSvg(icon),
      box: [0, 0, width, height],
      sources: [...layersIn(icon), ...component ? [component] : []].map((source) => source.id),
      name: component ? componentName(component) : layer.name,
      function: (_a = (await marksOf(layer)).function) != null ? _a : null,
      lastChecked: checked ? figma.base64Decode(checked) : null
    };
  }
  async function keepChecked(id, snapshot) {
    write(await requireLayer(id), "checked", figma.base64Encode(snapshot));
  }
  async function drawRevision(marks) {
    if (!marks) return replaceOverlay("revision", []);
    const area = areaOf(wrapperOf(await requireLayer(marks.layer)));
    await replaceOverlay("revision", [{ shapes: marks.shapes, projection: new Projection(area, 1) }]);
  }
  function areaOf(icon) {
    return isFrameLike(icon) ? boundsOf(icon) : inkOf(icon);
  }
  function wrapperOf(layer) {
    const parent = parentOf(layer);
    if (isFrameLike(layer) || !isFrameLike(parent) || !isIconSized(parent)) return layer;
    const isPlate = parent.fills !== figma.mixed && parent.fills.some((paint) => paint.visible !== false);
    return isPlate || parent.children.filter((child) => child.visible).length > 1 ? layer : parent;
  }

  // plugin_figma/sandbox/ink.ts
  var SAME_COLOUR = 0.04;
  var THINNING = 0.45;
  function takeColour(artwork, ink) {
    const shapes = drawnIn(artwork);
    const colours = new Set(shapes.flatMap(solidPaintsOf).map(({ color }) => JSON.stringify(color)));
    if (!ink || colours.size > 1 || JSON.stringify(inkIn(artwork)) === JSON.stringify(ink)) return;
    for (const shape of shapes) {
      if (shape.fills !== figma.mixed && shape.fills.length) shape.fills = [ink.paint];
      if (shape.strokes.length) shape.strokes = [ink.paint];
      if (ink.opacity < 1) shape.opacity *= ink.opacity;
    }
  }
  function repaint(icon, edit, like) {
    var _a;
    const [expected, backdrop, wanted] = [channelsOf(edit.expected), channelsOf(edit.backdrop), channelsOf(edit.colour)];
    const shownAs = (paint2, shape) => {
      var _a2;
      const alpha = ((_a2 = paint2.opacity) != null ? _a2 : 1) * opacityOf(lineageOf(shape));
      return channelsOf(paint2).map((own, at) => {
        var _a3;
        return own * alpha + ((_a3 = backdrop[at]) != null ? _a3 : 0) * (1 - alpha);
      });
    };
    const shapes = drawnIn(icon);
    const [nearest] = shapes.flatMap((shape) => solidPaintsOf(shape).map((paint2) => shownAs(paint2, shape))).sort((one, other) => difference(one, expected) - difference(other, expected));
    const isAsSeen = (colour, seen) => difference(colour, seen) <= Math.max(SAME_COLOUR, THINNING * difference(colour, backdrop));
    if (!nearest || !isAsSeen(nearest, expected)) return false;
    const lent = like && inkIn(like);
    const isLent = lent && lent.opacity * ((_a = lent.paint.opacity) != null ? _a : 1) === 1 && isAsSeen(channelsOf(lent.paint), wanted);
    const paint = isLent ? lent.paint : figma.util.solidPaint(edit.colour);
    const faded = shapes.flatMap((shape) => {
      const isInk = (one) => one.type === "SOLID" && difference(shownAs(one, shape), nearest) <= SAME_COLOUR;
      const repainted = (paints) => paints.map((one) => isInk(one) ? paint : one);
      if (!solidPaintsOf(shape).some(isInk)) return [];
      if (shape.fills !== figma.mixed && shape.fills.some(isInk)) shape.fills = repainted(shape.fills);
      if (shape.strokes.some(isInk)) shape.strokes = repainted(shape.strokes);
      return lineageOf(shape).slice(0, lineageOf(shape).length - lineageOf(icon).length + 1);
    });
    for (const layer of faded) if ("opacity" in layer && layer.opacity < 1) layer.opacity = 1;
    return true;
  }
  function scaleStrokes(icon, factor) {
    for (const shape of drawnIn(icon)) if (shape.strokeWeight !== figma.mixed) shape.strokeWeight *= factor;
  }
  function channelsOf(paint) {
    const { r, g, b } = (typeof paint === "string" ? figma.util.solidPaint(paint) : paint).color;
    return [r, g, b];
  }
  function difference(one, other) {
    return Math.max(...one.map((channel, at) => {
      var _a;
      return Math.abs(channel - ((_a = other[at]) != null ? _a : 0));
    }));
  }
  function opacityOf(layers) {
    return layers.reduce((product, layer) => product * ("opacity" in layer ? layer.opacity : 1), 1);
  }
  function inkIn(icon) {
    const shapes = drawnIn(icon);
    const figures = shapes.filter((shape) => !fillsOut(shape, icon));
    const inks = (figures.length ? figures : shapes).flatMap(
      (shape) => solidPaintsOf(shape).map((paint) => ({ paint, opacity: opacityWithin(shape, icon) }))
    );
    const strengths = inks.map(({ paint, opacity }) => {
      var _a;
      return ((_a = paint.opacity) != null ? _a : 1) * opacity;
    });
    const strongest = Math.max(...strengths);
    return strongest > 0 ? inks[strengths.indexOf(strongest)] : void 0;
  }
  function fillsOut(shape, icon) {
    const [own, whole] = [boundsOf(shape), boundsOf(icon)];
    return shape.type === "RECTANGLE" && own.width >= whole.width - 1 && own.height >= whole.height - 1;
  }
  function opacityWithin(shape, icon) {
    const lineage = lineageOf(shape);
    const depth = lineage.findIndex((layer) => layer.id === icon.id);
    return opacityOf(lineage.slice(0, Math.max(1, depth)));
  }
  function drawnIn(icon) {
    const shapes = layersIn(icon).filter((layer) => "strokeCap" in layer && "fills" in layer);
    const isOperand = (shape) => {
      var _a;
      return shape.id !== icon.id && ((_a = shape.parent) == null ? void 0 : _a.type) === "BOOLEAN_OPERATION";
    };
    return shapes.filter((shape) => !isFrameLike(shape) && !shape.isMask && !isOperand(shape) && isShown(shape));
  }
  function solidPaintsOf({ fills, strokes }) {
    const paints = [...strokes, ...fills === figma.mixed ? [] : fills].reverse();
    return paints.filter((paint) => paint.type === "SOLID").filter((paint) => paint.visible !== false);
  }

  // plugin_figma/sandbox/references.ts
  var DEFAULT_SIDE_PX = 24;
  var GAP_PX = 24;
  var SIDE_TO_INK = 24 / 20;
  async function insertIcon(svg, name, beside) {
    const area = beside === null ? centredOn(figma.viewport.center, { width: DEFAULT_SIDE_PX, height: DEFAULT_SIDE_PX }) : freePlaceBeside(wrapperOf(await requireLayer(beside)));
    createArtwork(svg, area).name = name;
    figma.notify(beside === null ? "Inserted in the middle of the view." : "Inserted to the right of the frame.");
  }
  async function swapIcon(svg, name, id) {
    const icon = wrapperOf(await requireLayer(id));
    await swapFor(icon, { svg, name, own: false }, new Components(), squareOf(icon));
  }
  async function swapFor(icon, wanted, components, square) {
    var _a;
    if (icon.type !== "INSTANCE" && isInsideInstance(icon)) {
      throw new Refusal("This icon is drawn inside an instance: swap it in the main component, or insert the reference.");
    }
    const ink = inkIn(icon);
    if (icon.type === "INSTANCE") {
      const { width, height } = icon;
      icon.swapComponent((_a = await components.teams(wanted)) != null ? _a : components.made(wanted, icon));
      takeColour(icon, ink);
      if (isInsideInstance(icon)) return;
      if (Math.max(icon.width, icon.height) !== Math.max(width, height)) icon.rescale(square.width / icon.width);
      if (!isUpright(icon)) standAt(icon, boundsOf(icon));
      return;
    }
    const component = icon.type === "COMPONENT" ? null : await components.teams(wanted);
    const artwork = component ? fitted(component.createInstance(), square) : createArtwork(wanted.svg, square);
    if (!component) artwork.name = wanted.name;
    takeColour(artwork, ink);
    const holds = icon.type === "GROUP" || isFrameLike(icon);
    if (holds && artwork.type === "FRAME") replaceContents(icon, artwork);
    else await replaceLayer(icon, artwork);
  }
  var Components = class {
    constructor() {
      __publicField(this, "found", /* @__PURE__ */ new Map());
      __publicField(this, "created", /* @__PURE__ */ new Map());
    }
    /** The team's own, where this file has it. */
    async teams({ name, svg, own }) {
      var _a;
      if (own && !this.found.has(svg)) this.found.set(svg, await findComponent(name, svg));
      return (_a = this.found.get(svg)) != null ? _a : null;
    }
    /** A new one stays in sight beside the screen, so that it can be edited and used again. */
    made({ name, svg }, icon) {
      const known = this.created.get(svg);
      if (known) return known;
      const place = freePlaceBeside(icon);
      const artwork = createArtwork(svg, place);
      artwork.name = name;
      takeColour(artwork, inkIn(icon));
      const component = figma.createComponentFromNode(artwork);
      standAt(component, place);
      this.created.set(svg, component);
      return component;
    }
  };
  async function findComponent(name, svg) {
    const likely = figma.root.children.filter((page) => /icon/i.test(page.name));
    for (const page of /* @__PURE__ */ new Set([figma.currentPage, ...likely, ...figma.root.children])) {
      await page.loadAsync();
      const components = searchQuickly(() => page.findAllWithCriteria({ types: ["COMPONENT"] }));
      const named = components.filter((one) => {
        var _a;
        return componentName(one).includes((_a = name.split("/").pop()) != null ? _a : name);
      });
      for (const one of named.filter(isIconSized)) if ((await exportSvg(one)).trim() === svg.trim()) return one;
    }
    return null;
  }
  function replaceContents(icon, artwork) {
    const old = icon.children;
    if (hasAutoLayout(icon) && old[0]) {
      takePlaceOf(old[0], artwork);
    } else {
      for (const child of artwork.children) {
        const transform = child.absoluteTransform;
        icon.appendChild(child);
        setPageTransform(child, transform);
      }
      artwork.remove();
    }
    for (const child of old) if (!child.removed) child.remove();
  }
  async function replaceLayer(icon, artwork) {
    if ("reactions" in icon && icon.reactions.length) await artwork.setReactionsAsync([...icon.reactions]);
    copyAnnotations(icon, artwork);
    for (const key of ["marks", "checked", "annotated", "tooltipAnchor"]) write(artwork, key, read(icon, key));
    const wasSelected = figma.currentPage.selection.some(({ id }) => id === icon.id);
    if ("opacity" in icon && "children" in icon) artwork.opacity = icon.opacity;
    takePlaceOf(icon, artwork);
    if (wasSelected) figma.currentPage.selection = [artwork];
  }
  function squareOf(icon) {
    const [content] = isFrameLike(icon) && hasAutoLayout(icon) ? icon.children : [];
    if (content) return squareOf(content);
    const bounds = areaOf(icon);
    const side = Math.max(bounds.width, bounds.height) * (isFrameLike(icon) ? 1 : SIDE_TO_INK);
    return centredOn(centreOf(bounds), { width: side, height: side });
  }
  function freePlaceBeside(icon) {
    const screen = boundsOf(screenOf(icon));
    const place = __spreadProps(__spreadValues({}, squareOf(icon)), { x: screen.x + screen.width + GAP_PX });
    const taken = figma.currentPage.children.filter(isFrameLike).map(boundsOf);
    const isTaken = ({ x, y, width }) => Math.hypot(x - place.x, y - place.y) < Math.min(width, place.width);
    while (taken.some(isTaken)) place.y += place.height + GAP_PX / 2;
    return place;
  }

  // plugin_figma/sandbox/fixes.ts
  var MOVED_PX = 0.75;
  var RESIZED_PX = 2.5;
  async function swap(layer, edit, projection, components) {
    requireUnmoved(layer, edit.expected, projection);
    if (layer.name !== edit.expected_name) throw changed2(layer);
    await swapFor(wrapperOf(layer), edit, components, projection.area(edit.box));
  }
  async function recolour(layer, edit) {
    if (!repaint(layer, edit, edit.like === null ? null : await findLayer(edit.like))) {
      throw new Refusal(`\u201C${layer.name}\u201D has no paint in the colour that the check saw.`);
    }
  }
  function move(layer, edit, projection) {
    requireUnmoved(layer, edit.expected, projection);
    if (isInsideInstance(layer) || !("layoutPositioning" in layer))
      throw new Refusal(`\u201C${layer.name}\u201D lies inside an instance: resize or move it in the main component.`);
    const [old, wanted] = [projection.area(edit.expected), projection.area(edit.box)];
    const factor = Math.max(wanted.width, wanted.height) / Math.max(old.width, old.height);
    const isResized = Math.abs(factor - 1) > 1e-3;
    const isFlowing = hasAutoLayout(layer.parent) && layer.layoutPositioning !== "ABSOLUTE";
    if (isFlowing && !isResized)
      throw new Refusal(`Auto layout places \u201C${layer.name}\u201D: change the padding or alignment of the frame around it.`);
    const [[a, b, x], [c, d, y]] = layer.absoluteTransform;
    if (isResized) layer.rescale(factor);
    if (edit.stroke_scale !== 1) scaleStrokes(layer, edit.stroke_scale);
    if (isFlowing) return;
    setPageTransform(layer, [
      [a, b, wanted.x + (x - old.x) * factor],
      [c, d, wanted.y + (y - old.y) * factor]
    ]);
  }
  function requireUnmoved(layer, expected, projection) {
    const seen = projection.area(expected);
    const isAsSeen = (now) => Math.hypot(centreOf(now).x - centreOf(seen).x, centreOf(now).y - centreOf(seen).y) <= MOVED_PX && Math.max(Math.abs(now.width - seen.width), Math.abs(now.height - seen.height)) <= RESIZED_PX;
    if (![boundsOf(layer), inkOf(layer)].some(isAsSeen)) throw changed2(layer);
  }
  function changed2(layer) {
    return new Refusal(`\u201C${layer.name}\u201D has changed since the check.`);
  }

  // plugin_figma/sandbox/refit.ts
  var TOLERANCE_PX = 2;
  var SHARE_OF_SLACK = { LEFT: 0, JUSTIFIED: 0, CENTER: 0.5, RIGHT: 1 };
  async function prepareRefit(bubble, edit, projection) {
    if (!isFree(bubble)) return null;
    const [expected, wanted] = [projection.area(edit.expected), projection.area(edit.box)];
    if (![boundsOf(bubble), inkOf(bubble)].some((box) => isNear(box, expected))) {
      throw new Refusal("A tooltip's bubble has changed since the check, so it keeps its size.");
    }
    if (hugs(bubble)) return prepareShift(bubble, expected, wanted);
    const others = await findLayers([...edit.copies, ...edit.texts]);
    const targets = [bubble, ...others].filter(isFree).map((layer) => {
      const { x, y, width, height } = boundsOf(layer);
      const area = {
        x: x + wanted.x - expected.x,
        y: y + wanted.y - expected.y,
        width: Math.max(1, width + wanted.width - expected.width),
        height: Math.max(1, height + wanted.height - expected.height)
      };
      return { layer, area };
    });
    return () => {
      for (const { layer, area } of targets) {
        if (layer.type === "TEXT") fitText(layer, area);
        else fitShape(layer, area);
      }
    };
  }
  function prepareShift(bubble, expected, wanted) {
    const screen = screenOf(bubble);
    if (screen.id === bubble.id) return null;
    const before = boundsOf(bubble);
    const shareOf = (shift, growth) => growth ? Math.max(0, Math.min(1, shift / growth)) : 0;
    const leftwards = shareOf(expected.x - wanted.x, wanted.width - expected.width);
    const upwards = shareOf(expected.y - wanted.y, wanted.height - expected.height);
    return () => {
      const { width, height } = bubble;
      const x = before.x - leftwards * (width - before.width);
      const y = before.y - upwards * (height - before.height);
      standAt(bubble, slidInto(boundsOf(screen), { x, y, width, height }));
    };
  }
  function fitShape(shape, area) {
    if (shape.type === "INSTANCE") shape.resize(area.width, area.height);
    else shape.resizeWithoutConstraints(area.width, area.height);
    standAt(shape, area);
  }
  function fitText(text, area) {
    const sizing = text.textAutoResize;
    if (sizing !== "WIDTH_AND_HEIGHT" || area.height > text.height + TOLERANCE_PX) {
      text.resize(area.width, area.height);
      text.textAutoResize = sizing === "WIDTH_AND_HEIGHT" ? "HEIGHT" : sizing;
    }
    standAt(text, { x: area.x + (area.width - text.width) * SHARE_OF_SLACK[text.textAlignHorizontal], y: area.y });
  }
  function isFree(layer) {
    if (!("layoutSizingHorizontal" in layer)) return false;
    const inFlow = hasAutoLayout(parentOf(layer)) && layer.layoutPositioning === "AUTO";
    return !inFlow && !isInsideInstance(layer) && isUpright(layer);
  }
  function hugs(layer) {
    return layer.type === "GROUP" || hasAutoLayout(layer);
  }
  function isNear(one, other) {
    return ["x", "y", "width", "height"].every((side) => Math.abs(one[side] - other[side]) <= TOLERANCE_PX);
  }

  // plugin_figma/sandbox/edits.ts
  var EDITS_AT_A_TIME = 25;
  async function apply(batches) {
    const outcome = { applied: 0, skipped: [] };
    const addsBubbles = batches.some(({ edits }) => edits.some(({ edit }) => edit === "add-bubble"));
    const component = addsBubbles ? await findTooltipComponent() : null;
    const icons = new Components();
    for (const { frame, edits } of batches) await applyBatch(frame, edits, { tooltip: component, icons }, outcome);
    return outcome;
  }
  async function applyBatch(frame, edits, kit, outcome) {
    const project = async () => projectionOf(await requireLayer(frame));
    const done = /* @__PURE__ */ new Set();
    const attempt = async ({ layer }, work) => {
      try {
        await work(await requireLayer(layer));
      } catch (thrown) {
        outcome.skipped.push({ layer, reason: sentenceFor(thrown) });
      }
    };
    const refits = /* @__PURE__ */ new Map();
    for (const edit of edits.filter((edit2) => edit2.edit === "refit")) {
      await attempt(edit, async (layer) => refits.set(edit, await prepareRefit(layer, edit, await project())));
    }
    for (const [index, edit] of edits.filter((edit2) => edit2.edit !== "refit").entries()) {
      if (index % EDITS_AT_A_TIME === 0) await breathe();
      await attempt(edit, async (layer) => {
        if (edit.edit === "rename") rename(layer, edit);
        else if (edit.edit === "set-text") await replaceText(layer, edit);
        else if (edit.edit === "describe") annotate(layer, edit);
        else if (edit.edit === "swap") await swap(layer, edit, await project(), kit.icons);
        else if (edit.edit === "recolour") await recolour(layer, edit);
        else if (edit.edit === "move") move(layer, edit, await project());
        else await addBubble(layer, edit, await project(), kit.tooltip);
        done.add(edit.layer);
        outcome.applied++;
      });
    }
    for (const [edit, refit] of refits) {
      if (refit && edit.texts.every((text) => done.has(text))) await attempt(edit, refit);
    }
  }
  function rename(layer, edit) {
    if (layer.type === "INSTANCE" || isInsideInstance(layer))
      throw new Refusal(`\u201C${layer.name}\u201D takes its name from a component.`);
    if (layer.name !== edit.expected) throw new Refusal(`\u201C${layer.name}\u201D has been renamed since the check.`);
    layer.name = edit.name;
  }
  async function replaceText(layer, edit) {
    if (layer.type !== "TEXT") throw new Refusal(`\u201C${layer.name}\u201D is not a text layer.`);
    if (tidy(layer.characters) !== tidy(edit.expected))
      throw new Refusal("A tooltip's text has changed since the check.");
    await setText(layer, edit.text);
  }
  function tidy(text) {
    return text.replace(/\s+/g, " ").trim();
  }

  // plugin_figma/sandbox/library.ts
  var PRIVATE_NAME = /^[._]/;
  function findIconComponents() {
    const page = figma.currentPage;
    const { selection } = page;
    const roots = selection.length ? selection : [page];
    const components = searchQuickly(() => roots.flatMap(componentsIn)).filter(isIcon);
    if (!components.length) {
      throw new Refusal(
        selection.length ? "There is no icon component in the selection: select a section of them, or nothing to use the whole page." : "There is no icon component on this page: open the page that holds your icons."
      );
    }
    const [only] = selection;
    const name = only && selection.length === 1 ? only.name : page.name;
    return { name, ids: [...new Set(components.map(({ id }) => id))] };
  }
  async function exportComponents(ids) {
    await breathe();
    const components = (await findLayers(ids)).filter((layer) => layer.type === "COMPONENT");
    return Promise.all(
      components.map(
        (component) => exportSvg(component).then(
          (svg) => ({ path: pathOf(component), svg }),
          (thrown) => ({ problem: sentenceFor(thrown) })
        )
      )
    );
  }
  function componentsIn(root) {
    if (root.type === "COMPONENT") return [root];
    return "findAllWithCriteria" in root ? root.findAllWithCriteria({ types: ["COMPONENT"] }) : [];
  }
  function isIcon(component) {
    if (!isIconSized(component) || !isShown(component) || PRIVATE_NAME.test(componentName(component))) return false;
    return Math.abs(component.width - component.height) < 1 || !textsIn(component).length;
  }
  function pathOf(component) {
    var _a;
    const parts = componentName(component).split("/");
    if (((_a = component.parent) == null ? void 0 : _a.type) === "COMPONENT_SET") parts.splice(-1, 0, component.name.replace(/\//g, " "));
    return `${parts.map((part) => part.trim()).join("/")}.svg`;
  }

  // plugin_figma/sandbox/selection.ts
  var CONTAINERS = ["FRAME", "COMPONENT", "COMPONENT_SET", "INSTANCE", "GROUP"];
  var DRAWINGS = ["VECTOR", "BOOLEAN_OPERATION"];
  var CONTEXT_PX = 120;
  var LAYERS_AT_A_TIME = 100;
  async function currentSelection() {
    var _a, _b;
    const { selection } = figma.currentPage;
    const described = await describe(selection);
    const [only] = selection;
    if (selection.length > 1 || (only == null ? void 0 : only.type) !== "TEXT") return described;
    return __spreadProps(__spreadValues({}, described), { text: { id: only.id, characters: only.characters, frame: (_b = (_a = described.frames[0]) == null ? void 0 : _a.id) != null ? _b : null } });
  }
  function pageSelection() {
    return describeContents(figma.currentPage);
  }
  async function reveal(places) {
    var _a;
    const layers = [];
    const areas = [];
    for (const place of places) {
      const layer = place.layer === null ? null : await findLayer(place.layer);
      const anchor = layer != null ? layer : await requireLayer((_a = place.frame) != null ? _a : "");
      if (!isOnCurrentPage(anchor)) throw new Refusal(`\u201C${anchor.name}\u201D is on another page.`);
      if (layer) layers.push(layer);
      areas.push(layer || !place.box ? boundsOf(anchor) : projectionOf(anchor).area(place.box));
    }
    if (areas.length) zoomTo(areas);
    if (layers.length) figma.currentPage.selection = layers;
  }
  async function describe(layers) {
    const parts = [];
    for (const [index, layer] of layers.entries()) {
      if (index && index % LAYERS_AT_A_TIME === 0) await breathe();
      if (!layer.removed) parts.push(layer.type === "SECTION" ? await describeContents(layer) : describeLayer(layer));
    }
    return {
      frames: distinct(parts.flatMap((part) => part.frames)),
      picked: distinct(parts.flatMap((part) => part.picked))
    };
  }
  async function describeContents(parent) {
    const isDesign = (layer) => layer.type === "SECTION" || CONTAINERS.includes(layer.type) || DRAWINGS.includes(layer.type) && isIconSized(layer);
    const contents = await describe(parent.children.filter((layer) => layer.visible && isDesign(layer)));
    return contents.frames.length ? { frames: contents.frames, picked: [] } : contents;
  }
  function describeLayer(layer) {
    const screen = screenOf(layer);
    if (isOverlay(screen) || screen.type === "SLICE" || screen.type === "TEXT") return { frames: [], picked: [] };
    if (isIconSized(screen) && screen.type !== "COMPONENT_SET") {
      return { frames: [], picked: [pick(screen, null)] };
    }
    const picked = layer !== screen && isIconSized(layer) ? [pick(layer, screen.id)] : [];
    return { frames: [{ id: screen.id, name: screen.name }], picked };
  }
  function pick(layer, frame) {
    const relatives = [...ancestorsOf(layer).filter(isIconSized), ...layersIn(layer).slice(1)];
    return { id: layer.id, name: layer.name, frame, relatives: relatives.map((relative) => relative.id) };
  }
  function distinct(items) {
    return [...new Map(items.map((item) => [item.id, item])).values()];
  }
  function zoomTo(areas) {
    const x = Math.min(...areas.map((area) => area.x)) - CONTEXT_PX;
    const y = Math.min(...areas.map((area) => area.y)) - CONTEXT_PX;
    const width = Math.max(...areas.map((area) => area.x + area.width)) + CONTEXT_PX - x;
    const height = Math.max(...areas.map((area) => area.y + area.height)) + CONTEXT_PX - y;
    const { bounds, zoom } = figma.viewport;
    figma.viewport.zoom = zoom * Math.min(bounds.width / width, bounds.height / height);
    figma.viewport.center = centreOf({ x, y, width, height });
  }

  // plugin_figma/sandbox/self-test/props.ts
  var EVENT_PATIENCE_MS = 3e3;
  var INK = "#aa0000";
  var PLUS = outline("M12 4v16M4 12h16", INK);
  var ENVELOPE = outline("M3 5h18v14H3zM3 6l9 7 9-7", "currentColor");
  function outline(path, colour) {
    const drawing = `<path d="${path}" fill="none" stroke="${colour}" stroke-width="2"/>`;
    return `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24">${drawing}</svg>`;
  }
  function expect(holds, otherwise) {
    if (!holds) throw new Refusal(otherwise);
  }
  function expectAt(layer, wanted, what) {
    const found = boundsOf(layer);
    const sides = ["x", "y", "width", "height"];
    const list = (area) => sides.map((side) => area[side].toFixed(1)).join(", ");
    expect(
      sides.every((side) => Math.abs(found[side] - wanted[side]) <= 1),
      `${what} is at ${list(found)}, and not at ${list(wanted)}.`
    );
  }
  function expectEvent(provoke) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Refusal("No event came.")), EVENT_PATIENCE_MS);
      provoke(() => {
        clearTimeout(timer);
        resolve();
      });
    });
  }
  function newScreen(width = 240, height = 160) {
    const screen = figma.createFrame();
    screen.resize(width, height);
    return screen;
  }
  function put(parent, layer, at = { x: 40, y: 40 }) {
    parent.appendChild(layer);
    standAt(layer, at);
    return layer;
  }
  function newIcon() {
    return createArtwork(PLUS, { x: 0, y: 0, width: 24, height: 24 });
  }
  function newDot() {
    const dot = figma.createRectangle();
    dot.resize(4, 4);
    dot.fills = [figma.util.solidPaint(INK)];
    return dot;
  }
  function newText(characters) {
    const text = figma.createText();
    text.characters = characters;
    return text;
  }
  async function boxInExport(screen, layer) {
    const { area } = await capture(screen.id);
    const scale = 1 / projectionOf(screen).length(1);
    const { x, y, width, height } = boundsOf(layer);
    return [(x - area.x) * scale, (y - area.y) * scale, width * scale, height * scale];
  }

  // plugin_figma/sandbox/self-test/editing.ts
  var PLATE = {
    shape: "rectangle",
    name: "",
    radius: 0,
    fill: INK,
    stroke: null,
    stroke_width: 1,
    dashed: false
  };
  async function applyOne(screen, edit) {
    var _a;
    const [skipped] = (await apply([{ frame: screen.id, edits: [edit] }])).skipped;
    expect(!skipped, (_a = skipped == null ? void 0 : skipped.reason) != null ? _a : "");
  }
  async function addTooltip(screen, icon) {
    const box = await boxInExport(screen, icon);
    const shapes = [__spreadProps(__spreadValues({}, PLATE), { box })];
    await addBubble(icon, { edit: "add-bubble", layer: icon.id, text: "", box, shapes }, projectionOf(screen), null);
  }
  function screenOfTwo(layoutMode, first = newIcon()) {
    const screen = newScreen();
    screen.layoutMode = layoutMode;
    if (layoutMode === "GRID") Object.assign(screen, { gridRowCount: 2, gridColumnCount: 1 });
    const second = newIcon();
    screen.appendChild(first);
    screen.appendChild(second);
    return [screen, second];
  }
  async function tooltipMovesNothing(layoutMode) {
    const [screen, icon] = screenOfTwo(layoutMode);
    const [frame, place] = [boundsOf(screen), boundsOf(icon)];
    await addTooltip(screen, icon);
    const [tooltip] = await tooltipsIn(screen);
    expect(tooltip, "There is no tooltip.");
    expectAt(screen, frame, "The frame");
    expectAt(icon, place, "The icon");
    expectAt(tooltip.bubble, place, "The tooltip");
  }
  function componentAround(layer) {
    const frame = newScreen(96, 96);
    put(frame, layer);
    return figma.createComponentFromNode(frame);
  }
  var EDITING = {
    async "The overlay lies on its icon, and is cleared"() {
      const screen = newScreen();
      const icon = put(screen, newIcon());
      await drawOverlay([{ frame: screen.id, shapes: [__spreadProps(__spreadValues({}, PLATE), { box: await boxInExport(screen, icon) })] }]);
      const [overlay] = findWith(figma.currentPage, ["overlay"]);
      expect(overlay, "It was not drawn.");
      expectAt(overlay, boundsOf(icon), "It");
      await drawOverlay([]);
      expect(overlay.removed, "It was not cleared.");
    },
    async "A mark on an instance, or on an icon inside one, holds for the next instance"() {
      const component = componentAround(newIcon());
      const [one, other] = [component.createInstance(), component.createInstance()];
      for (const [marked, twin] of [
        [one, other],
        [one.children[0], other.children[0]]
      ]) {
        expect(marked && twin, "An instance has no layers.");
        const targets = [{ frame: null, layer: marked.id }];
        await mark(targets, { name: "plus" });
        const { name } = await marksOf(twin).finally(() => mark(targets, { name: null }));
        expect(name === "plus", `It does not hold for the ${twin.type}.`);
      }
    },
    async "A hidden text in an instance is filled"() {
      const placeholder = newText("Tooltip");
      placeholder.visible = false;
      const instance = componentAround(placeholder).createInstance();
      const [text] = textsIn(instance);
      expect(text, "It was not found.");
      await applyOne(instance, { edit: "set-text", layer: text.id, expected: "Tooltip", text: "Add" });
    },
    "A new tooltip moves nothing in a flow": () => tooltipMovesNothing("VERTICAL"),
    "A new tooltip moves nothing in a grid": () => tooltipMovesNothing("GRID"),
    async "A duplicated screen keeps its tooltip"() {
      var _a;
      const screen = newScreen();
      await addTooltip(screen, put(screen, newIcon()));
      const copy = screen.clone();
      standAt(copy, { x: 400, y: 0 });
      const [tooltip] = await tooltipsIn(copy);
      expect(((_a = tooltip == null ? void 0 : tooltip.control.parent) == null ? void 0 : _a.id) === copy.id, "The tooltip does not find its control.");
    },
    async "An annotation is written"() {
      const icon = newIcon();
      await applyOne(icon, { edit: "describe", layer: icon.id, expected: "", title: "Add", description: null });
      expect(tooltipAnnotationOf(icon) === "Tooltip: Add", "It reads back differently.");
    },
    async "A swapped icon keeps its size and colour"() {
      const icon = put(newScreen(), newIcon());
      await swapIcon(ENVELOPE, "mail", icon.id);
      const [drawing] = icon.children;
      expect((drawing == null ? void 0 : drawing.type) === "VECTOR", "The reference is no vector.");
      expectAt(drawing, { x: 43, y: 45, width: 18, height: 14 }, "The reference");
      const [paint] = drawing.strokes;
      const wanted = figma.util.solidPaint(INK).color;
      expect((paint == null ? void 0 : paint.type) === "SOLID" && Math.abs(paint.color.r - wanted.r) < 0.01, "It has another colour.");
    },
    async "A swap moves nothing else in a grid"() {
      const [vector] = newIcon().children;
      expect(vector, "The icon has no vector.");
      const [screen, neighbour] = screenOfTwo("GRID", vector);
      const place = boundsOf(neighbour);
      await swapIcon(ENVELOPE, "mail", vector.id);
      expectAt(neighbour, place, "Its neighbour");
      expect(screen.gridRowCount === 2, `The grid has ${screen.gridRowCount} rows, and had 2.`);
    },
    async "Each action is one undo step"() {
      const icon = newIcon();
      for (const name of ["first", "second"]) {
        await asUndoStep(() => applyOne(icon, { edit: "rename", layer: icon.id, expected: icon.name, name }));
      }
      figma.triggerUndo();
      expect(!icon.removed && icon.name === "first", "One Undo did not take back the last action alone.");
    }
  };

  // plugin_figma/sandbox/variables.ts
  var POLL_MS = 1e3;
  var lastValues = /* @__PURE__ */ new Map();
  async function followVariables(ids, onChange) {
    const wasPolling = lastValues.size > 0;
    for (const id of ids) if (!lastValues.has(id)) lastValues.set(id, await valuesOf(id));
    if (!wasPolling && lastValues.size) pollLater(onChange);
  }
  function pollLater(onChange) {
    const poll = async () => {
      const changed3 = [];
      for (const [id, last] of lastValues) {
        const values = await valuesOf(id);
        if (values !== last) changed3.push(id);
        lastValues.set(id, values);
      }
      if (changed3.length) onChange(changed3);
      pollLater(onChange);
    };
    setTimeout(() => void poll(), POLL_MS);
  }
  async function valuesOf(id) {
    var _a;
    const ids = /* @__PURE__ */ new Set([id]);
    const values = [];
    for (const each of ids) {
      const variable = await figma.variables.getVariableByIdAsync(each).catch(() => null);
      for (const value of Object.values((_a = variable == null ? void 0 : variable.valuesByMode) != null ? _a : {})) {
        if (typeof value === "object" && "id" in value) ids.add(value.id);
        values.push(value);
      }
    }
    return JSON.stringify(values);
  }

  // plugin_figma/sandbox/self-test/reading.ts
  var SHADOW = {
    type: "DROP_SHADOW",
    color: { r: 0, g: 0, b: 0, a: 0.3 },
    offset: { x: 16, y: 16 },
    radius: 8,
    visible: true,
    blendMode: "NORMAL"
  };
  async function dotIn(screen, dot) {
    const { png, area } = await capture(screen.id);
    const { x, y } = centreOf(boundsOf(dot));
    return {
      note: `${area.width.toFixed(0)} by ${area.height.toFixed(0)} for a frame of ${screen.width} by ${screen.height}`,
      dot: { png, across: (x - area.x) / area.width, down: (y - area.y) / area.height, colour: INK }
    };
  }
  async function treeOf(layer) {
    var _a, _b;
    return (_b = (_a = (await exportTrees([layer.id]))[0]) == null ? void 0 : _a.tree) != null ? _b : "";
  }
  var READING = {
    "A frame with a shadow, in a section, is exported in place"() {
      const screen = put(figma.createSection(), newScreen(), { x: 20, y: 20 });
      screen.effects = [SHADOW];
      return dotIn(screen, put(screen, newDot()));
    },
    "A rotated frame is exported in place"() {
      const screen = newScreen();
      const dot = put(screen, newDot());
      const [cos, sin] = [Math.cos(Math.PI / 6), Math.sin(Math.PI / 6)];
      screen.relativeTransform = [
        [cos, -sin, 300],
        [sin, cos, 0]
      ];
      return dotIn(screen, dot);
    },
    async "The companion finds an icon and its layer in an export"() {
      const screen = newScreen();
      const icon = put(screen, newIcon());
      return { icon: { capture: await capture(screen.id), layers: [icon, ...icon.children].map(({ id }) => id) } };
    },
    async "The layer tree has hover overlays, and the hidden layers of instances"() {
      const [screen, overlay, button] = [newScreen(), newScreen(), newScreen(48, 48)];
      put(button, newText("Hidden words")).visible = false;
      put(screen, figma.createComponentFromNode(button).createInstance());
      const show = { type: "NODE", destinationId: overlay.id, navigation: "OVERLAY", transition: null };
      await put(screen, newIcon()).setReactionsAsync([{ trigger: { type: "ON_HOVER" }, actions: [show] }]);
      const tree = await treeOf(screen);
      expect(tree.includes('"interactions"') && tree.includes("ON_HOVER"), "It has no interactions.");
      expect(tree.includes("Hidden words"), "It has no hidden layers.");
    },
    async "A change of a layer is reported"() {
      const dot = newDot();
      await expectEvent((heard) => {
        figma.currentPage.on("nodechange", ({ nodeChanges }) => {
          if (nodeChanges.some(({ id }) => id === dot.id)) heard();
        });
        dot.opacity = 0.5;
      });
    },
    async "A change of a style is reported"() {
      const style = figma.createPaintStyle();
      try {
        await expectEvent((heard) => {
          figma.on("stylechange", heard);
          style.paints = [figma.util.solidPaint(INK)];
        });
      } finally {
        style.remove();
      }
    },
    async "A change of a variable can be seen"() {
      const collection = figma.variables.createVariableCollection("Glyphwise self-test");
      try {
        const variable = figma.variables.createVariable("ink", collection, "COLOR");
        const dot = newDot();
        dot.fills = [figma.variables.setBoundVariableForPaint(figma.util.solidPaint(INK), "color", variable)];
        expect((await treeOf(dot)).includes(`"id":"${variable.id}"`), "The layer tree does not name the variable.");
        const before = await valuesOf(variable.id);
        variable.setValueForMode(collection.defaultModeId, { r: 0, g: 0.5, b: 0 });
        expect(await valuesOf(variable.id) !== before, "Its value reads as before.");
      } finally {
        collection.remove();
      }
    },
    async "A large frame is exported"() {
      const screen = newScreen(1440, 5e3);
      for (let row = 0; row < 200; row++) put(screen, newDot(), { x: 40, y: 20 * row });
      const started = Date.now();
      await capture(screen.id);
      return { note: `${Date.now() - started} ms for 1440 by 5000 and 200 layers` };
    }
  };

  // plugin_figma/sandbox/self-test/run.ts
  async function selfTest() {
    var _a;
    requireEditable();
    await loadShapeFonts();
    const designers = figma.currentPage;
    const page = await asUndoStep(() => Promise.resolve(newPage()));
    const results = [];
    try {
      await figma.setCurrentPageAsync(page);
      for (const [name, step] of Object.entries(__spreadValues(__spreadValues({}, READING), EDITING))) {
        try {
          results.push(__spreadValues({ name }, (_a = await step()) != null ? _a : {}));
        } catch (thrown) {
          results.push({ name, failure: sentenceFor(thrown) });
        }
      }
    } finally {
      await figma.setCurrentPageAsync(designers);
      page.remove();
    }
    return results;
  }
  function newPage() {
    try {
      return Object.assign(figma.createPage(), { name: "Glyphwise self-test (safe to delete)" });
    } catch (e) {
      throw new Refusal("This file takes no further page, as on the Starter plan: run the self-test in a new draft.");
    }
  }

  // plugin_figma/sandbox/watching.ts
  var UNSEEN = ["pluginData", "locked", "expanded", "exportSettings", "guides", "layoutGrids"];
  function watch(notify) {
    let latest;
    const onSelection = () => {
      const asked = latest = currentSelection();
      void asked.then((selection) => {
        if (asked === latest) notify({ type: "selected", selection });
      });
    };
    const onChange = ({ nodeChanges }) => {
      const layers = [...new Set(nodeChanges.flatMap(layersTouchedBy))];
      if (layers.length) notify({ type: "edited", layers });
    };
    let page = figma.currentPage;
    page.on("nodechange", onChange);
    figma.on("currentpagechange", () => {
      if (!page.removed) page.off("nodechange", onChange);
      page = figma.currentPage;
      page.on("nodechange", onChange);
      onSelection();
    });
    figma.on("stylechange", ({ styleChanges }) => {
      if (styleChanges.some(({ type }) => type === "STYLE_PROPERTY_CHANGE")) notify({ type: "restyled" });
    });
    figma.on("selectionchange", onSelection);
    onSelection();
  }
  function layersTouchedBy(change) {
    const { node } = change;
    if (change.type === "PROPERTY_CHANGE" && change.properties.every((name) => UNSEEN.includes(name))) return [];
    if (node.removed) return wasOverlay(node.id) ? [] : [node.id];
    const lineage = lineageOf(node);
    if (lineage.some(isOverlay)) return [];
    const carried = node.type === "SECTION" ? node.children : [];
    return [...lineage, ...carried].map((layer) => layer.id);
  }

  // plugin_figma/sandbox/window.ts
  async function openWindow() {
    figma.showUI(__html__, { width: PANEL_SIZE_PX.width, height: PANEL_SIZE_PX.height, themeColors: true });
    if (figma.editorType === "dev") return;
    const size = await figma.clientStorage.getAsync("size");
    if (size) figma.ui.resize(...size);
  }
  async function resizeWindow(...size) {
    figma.ui.resize(...size);
    await figma.clientStorage.setAsync("size", size);
  }

  // plugin_figma/sandbox/main.ts
  function undoable(work) {
    return (...parameters) => asUndoStep(() => work(...parameters));
  }
  function editing(work) {
    return (...parameters) => {
      requireEditable();
      return work(...parameters);
    };
  }
  var methods = {
    command: () => figma.command,
    selfTest,
    start: () => ({ readOnly: whyReadOnly(), pinned: adoptPin() }),
    watch: () => watch(post),
    resize: resizeWindow,
    selectPage: async () => post({ type: "selected", selection: await pageSelection() }),
    reveal,
    capture,
    exportTrees,
    readIcon,
    findIconComponents,
    exportComponents,
    keepChecked: undoable(keepChecked),
    followVariables: (ids) => followVariables(ids, (layers) => post({ type: "edited", layers })),
    mark: undoable(mark),
    restoreIgnored: undoable(restoreIgnored),
    drawOverlay: editing(drawOverlay),
    drawRevision: editing(drawRevision),
    pinOverlay: editing(pinOverlay),
    apply: editing(undoable(apply)),
    insertIcon: editing(undoable(insertIcon)),
    swapIcon: editing(undoable(swapIcon))
  };
  function post(message) {
    figma.ui.postMessage(message);
  }
  async function answer({ id, method, parameters }) {
    try {
      const work = methods[method];
      post({ type: "returned", id, value: await work(...parameters) });
    } catch (thrown) {
      post({ type: "failed", id, message: sentenceFor(thrown) });
    }
  }
  void openWindow();
  var queue = Promise.resolve();
  figma.ui.onmessage = (call) => {
    queue = queue.then(() => answer(call));
  };
  figma.on("close", removeUnpinnedOverlays);
  figma.skipInvisibleInstanceChildren = false;
})();
