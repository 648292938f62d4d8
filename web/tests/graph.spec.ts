import { test as base, expect } from "@playwright/test";
import { crowded, GraphPage, VAN } from "./pages/graph.js";
import { expectAccessible } from "./support/axe.js";

const test = base.extend<{ graph: GraphPage }>({
  graph: async ({ page }, use) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await use(new GraphPage(page));
  },
});

test("a small graph is all in view, and tells kind and status in words", async ({ graph }) => {
  await graph.open(VAN);
  await expect(graph.cards).toHaveCount(VAN.length);
  for (const card of await graph.cards.all()) await expect(card).toBeInViewport({ ratio: 0.99 });
  await expect(graph.card("price")).toHaveAccessibleName(/^Being asked – Question, open: What would/);
  await expect(graph.card("gearbox")).toHaveAccessibleName(/^Fact, not certain/);
  await expect(graph.card("zone")).toContainText("Put aside");
  await expect(graph.drawing.locator(".link.path")).toHaveCount(2);
});

test("a graph five columns wide is all in view at first", async ({ graph }) => {
  await graph.open([...VAN, ["advert", "observation", "known", "One is advertised nearby", "supports", "price"]]);
  const columns = await Promise.all(["age", "van", "replace", "price", "advert"].map((id) => graph.box(id)));
  expect(new Set(columns.map((box) => Math.round(box.x))).size).toBe(5);
  for (const card of await graph.cards.all()) await expect(card).toBeInViewport({ ratio: 0.99 });
  await expect(graph.region.getByText("out of view")).toBeHidden();
});

test("a view of a part says how much more there is, and leads to the whole", async ({ graph, page }) => {
  await page.setViewportSize({ width: 390, height: 850 });
  await graph.open(VAN);
  const more = graph.region.getByRole("button", { name: /^[1-9]\d* out of view$/ });
  await more.click();
  for (const card of await graph.cards.all()) await expect(card).toBeInViewport({ ratio: 0.99 });
  await expect(more).toBeHidden();
});

test("labels of any kind stay text, and stay inside their cards", async ({ graph }) => {
  const labels = [
    "<img src=x> & <b>bold</b>",
    "W".repeat(300),
    "注文の発送が二日遅れている。".repeat(9),
    "ЖЁСТКИЙ срок ".repeat(9),
  ];
  await graph.open([
    ...VAN,
    ...labels.map((label, n): (typeof VAN)[0] => [`x${n}`, "observation", "known", label, "supports", "van"]),
  ]);
  await expect(graph.card("x0")).toContainText("<img src=x>");
  const spilling = await graph.cards.evaluateAll((cards) =>
    cards.flatMap((card) => {
      const edge = card.querySelector(".box")?.getBoundingClientRect().right ?? 0;
      const lines = [...card.querySelectorAll(":scope > text")];
      return lines.filter((line) => line.getBoundingClientRect().right > edge).map((line) => line.textContent);
    }),
  );
  expect(spilling).toEqual([]);
});

test("the view pans, zooms and fits again", async ({ graph, page }) => {
  await graph.open(VAN);
  const fitted = await graph.box("van");
  const frame = (await graph.drawing.boundingBox()) ?? fitted;
  await graph.drag({ x: frame.x + 5, y: frame.y + 5 }, 40, 30);
  await expect.poll(async () => (await graph.box("van")).x).toBeCloseTo(fitted.x + 40, 0);
  const width = async () => (await graph.box("van")).width;
  await page.mouse.wheel(0, -200);
  await expect.poll(width).toBeGreaterThan(fitted.width * 1.2);
  await graph.button("Fit").click();
  await expect.poll(() => graph.box("van")).toEqual(fitted);
  await graph.button("Zoom out").click();
  await expect.poll(width).toBeLessThan(fitted.width);
  await graph.drawing.press("0");
  await expect.poll(() => graph.box("van")).toEqual(fitted);
});

test("two fingers zoom", async ({ graph, page }) => {
  await graph.open(VAN);
  const { x, y, width } = await graph.box("van");
  const session = await page.context().newCDPSession(page);
  const fingers = (apart: number) => [-apart, apart].map((by, id) => ({ x: x + by, y, id }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(30) });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(60) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(async () => (await graph.box("van")).width / width).toBeCloseTo(2, 1);
});

test("a dragged card stays where it is put until it is unpinned", async ({ graph }) => {
  await graph.open(VAN);
  const before = await graph.box("van");
  await graph.drag({ x: before.x + 30, y: before.y + 20 }, 0, -90);
  await expect.poll(async () => Math.abs((await graph.box("van")).y - (before.y - 90))).toBeLessThan(2);
  await expect(graph.card("van")).toHaveAccessibleName(/Pinned/);
  await expect(graph.card("van")).toHaveAttribute("aria-selected", "false");
  await graph.card("van").getByText("Unpin").click();
  await expect.poll(() => graph.box("van")).toEqual(before);
});

test("keys reach, place, unpin and select a card", async ({ graph }) => {
  await graph.open(VAN);
  await graph.drawing.press("ArrowLeft");
  await expect(graph.card("replace")).toHaveClass(/active/);
  await expect(graph.drawing).toHaveAttribute(
    "aria-activedescendant",
    `${await graph.card("replace").getAttribute("id")}`,
  );
  const before = await graph.box("replace");
  await graph.drawing.press("Shift+ArrowLeft");
  await expect.poll(async () => (await graph.box("replace")).x).toBeLessThan(before.x - 10);
  await graph.drawing.press("p");
  await expect.poll(() => graph.box("replace")).toEqual(before);
  await graph.drawing.press("Enter");
  await expect(graph.card("replace")).toHaveAttribute("aria-selected", "true");
});

test("search, filter and the neighbourhood narrow the picture", async ({ graph }) => {
  await graph.open(VAN);
  const find = graph.region.getByRole("searchbox");
  await find.fill("ELECTRIC van");
  await expect(graph.drawing.locator(".found")).toHaveCount(2);
  await find.press("Enter");
  await expect(graph.region.getByText("2 of 2")).toBeVisible();
  await find.fill("chassis");
  await graph.button("Nearby").click();
  await expect(graph.cards).toHaveCount(4);
  await graph.button("Nearby").click();
  await find.fill("");
  await graph.region.getByRole("combobox", { name: "Show" }).selectOption("Options");
  await expect(graph.cards).toHaveCount(6);
});

test("a step marks what it changed, and leaves the other cards in the document", async ({ graph, page }) => {
  await graph.open(VAN);
  const untouched = await graph.card("age").locator(".label").first().elementHandle();
  await page.getByRole("region", { name: "Next question" }).getByRole("button", { name: "Skip" }).click();
  await expect(graph.card("price")).toHaveAccessibleName(/put aside.*Just changed/);
  await expect(graph.drawing.locator(".changed")).toHaveCount(1);
  expect(await untouched?.evaluate((line) => line.isConnected)).toBe(true);
});

test("a large graph starts folded, and draws only what is near the view", async ({ graph }) => {
  await graph.open(crowded(500));
  await expect(graph.button("Fold settled")).toHaveAttribute("aria-pressed", "true");
  await expect(graph.cards).toHaveCount(6);
  await graph.card("van").getByText("+505").click();
  await expect.poll(() => graph.cards.count()).toBeGreaterThan(20);
  expect(await graph.cards.count()).toBeLessThan(100);
  await graph.region.getByRole("searchbox").fill("number 499");
  await expect(graph.card("f499")).toBeInViewport();
});

test("the outline holds the same nodes, and folds and selects by keyboard", async ({ graph }) => {
  await graph.open(VAN);
  await graph.button("Outline").click();
  const outline = graph.region.getByRole("tree");
  await expect(outline.getByRole("treeitem")).toHaveCount(VAN.length);
  await expect(outline.getByRole("treeitem", { name: /used electric van cost.*being asked/, level: 4 })).toBeVisible();
  await graph.button("Fold settled").click();
  await outline.press("Home");
  await outline.press("ArrowRight");
  await expect(outline.getByRole("treeitem", { expanded: true })).toContainText("keeps breaking down");
  await outline.press("ArrowDown");
  await outline.press("Enter");
  await expect(outline.getByRole("treeitem", { selected: true })).toContainText("morning round");
});

test("cards move only for those who want motion", async ({ graph, page }) => {
  await graph.open(VAN);
  await expect(graph.card("van")).toHaveCSS("transition-duration", "0s");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect(graph.card("van")).toHaveCSS("transition-duration", /0\.3s/);
});

for (const width of [1440, 390]) {
  test(`the drawing and the outline are accessible, ${width} wide`, async ({ graph, page }) => {
    await page.setViewportSize({ width, height: 850 });
    await graph.open(VAN);
    await graph.region.getByText("Legend").click();
    await expectAccessible(page);
    await graph.button("Outline").click();
    await expectAccessible(page);
  });
}
