import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const OFF_BY_DEFAULT = { "label-content-name-mismatch": { enabled: true } };

/** Fails if axe-core finds a fault in the page as it is now, dark or light. It leaves the page light. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    // A colour that is still fading would be judged half way.
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await new AxeBuilder({ page }).options({ rules: OFF_BY_DEFAULT }).analyze();
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} (${colorScheme}): ${node.html}\n${node.failureSummary}`),
    );
    expect(faults).toEqual([]);
  }
}
