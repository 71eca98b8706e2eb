import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  SUM,
  button,
  display,
  editor,
  openFile,
  paste,
  press,
  register,
  test,
  visit,
} from "./user";

test.beforeEach(({ page }) => visit(page, "workbench"));

test("a damaged listing has its guess marked, and runs", async ({ page }) => {
  await paste(page, "00.П0 01.0 02.ИП0 03.+ 04.FL0 05.02 06.П5 07.Кх^оД 08.С/П");
  await expect(page.locator(".cm-lintRange-warning").first()).toContainText("Кх^оД");
  // In a scan the `+` counts too, since it may have been a `÷`.
  await expect(page.locator(".verdict")).toContainText("guessed: 2");
  await press(page, "4 RET RUN");
  await expect(display(page)).toHaveText("10.");
});

test("an error is marked as it is typed, and mending it keeps the registers", async ({ page }) => {
  await paste(page, SUM);
  await press(page, "7 STO 9");
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("БП mor");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("mor");
  await page.keyboard.type("e");
  await expect(page.locator(".verdict")).toContainText("steps: 10");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await expect(register(page, "9")).toHaveText("9 7");
});

test("a run is stepped backwards and forwards", async ({ page }) => {
  await paste(page, SUM);
  await press(page, "4");
  await button(page, "Run").click();
  await expect(register(page, "5")).toHaveText("5 10");
  await button(page, "Back").click();
  await expect(page.locator(".sentence")).toContainText("R5");
  await button(page, "Back").click();
  await expect(register(page, "5")).toHaveText("5 0");
  await expect(page.locator(".current-step")).toHaveText("П5");
  await button(page, "Step").click();
  await expect(register(page, "5")).toHaveText("5 10");
});

test("a conditional breakpoint halts a run, and a register is edited there", async ({ page }) => {
  await paste(page, SUM);
  await page.getByRole("button", { name: /^02 60/ }).click();
  await page.getByRole("textbox", { name: "02, only if" }).fill("R0 = 2");
  await page.keyboard.press("Enter");
  await press(page, "4 RET RUN");
  await expect(register(page, "X")).toHaveText("X 7");
  await register(page, "X").click();
  await page.getByRole("textbox", { name: "X =" }).fill("100");
  await page.keyboard.press("Enter");
  await button(page, "Continue").click();
  await expect(display(page)).toHaveText("103.");
});

test("a listing that names no model goes into the chosen one", async ({ page }) => {
  await page.getByLabel("Model").selectOption("b334");
  await paste(page, SUM);
  await expect(page.locator(".verdict")).toContainText("steps: 8");
  await expect(page.getByLabel("Model")).toHaveValue("b334");
});

test("X2 is shown, and its use is explained", async ({ page }) => {
  await paste(page, "1 5 Fx² П1 ВП С/П");
  await expect(page.locator(".findings")).toContainText("X2");
  for (let step = 0; step < 3; step++) await button(page, "Step").click();
  await expect(register(page, "X")).toHaveText("X 225");
  await expect(register(page, "X2")).toHaveText("X2 15");
});

test("an endless run can be stopped and rewound", async ({ page }) => {
  await paste(page, "again: 1 + БП again");
  await button(page, "Run").click();
  await button(page, "Stop").click();
  await expect(button(page, "Run")).toBeVisible();
  const time = Number(await page.getByRole("slider").inputValue());
  await button(page, "Back").click();
  await expect(page.getByRole("slider")).toHaveValue(String(time - 1));
});

test(
  "a program is downloaded in each format and opened again",
  { tag: "@slow" },
  async ({ page }) => {
    for (const format of ["eggog", "hex", "grid", "columns", "mkl", "mkp", "json", "android"]) {
      await paste(page, SUM);
      await expect(editor(page)).toContainText("add the counter");
      await page.getByLabel("Format").selectOption(format);
      const downloaded = page.waitForEvent("download");
      await button(page, "Download").click();
      const file = await downloaded;
      await paste(page, "С/П");
      await expect(page.locator(".verdict"), format).toContainText("steps: 1");
      await openFile(page, file.suggestedFilename(), readFileSync(await file.path()));
      await expect(page.locator(".verdict"), format).not.toHaveText(/steps: 1$/);
      await press(page, "4 RET RUN");
      await expect(display(page), format).toHaveText("10.");
    }
  },
);

test("a file dropped on the shelf opens with its description", async ({ page }) => {
  await visit(page, "");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "sum.eggog"));
    return transfer;
  }, SUM);
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
  await expect(page.locator(".description")).toHaveText("Adds the numbers from 1 to X.");
  await expect(editor(page)).toContainText("add the counter");
});

test("a file that is no program is refused and changes nothing", async ({ page }) => {
  await paste(page, SUM);
  await openFile(page, "photo.png", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 1, 2, 3]));
  await expect(page.getByRole("alert")).toContainText("photo.png");
  await expect(editor(page)).toContainText("add the counter");
});

test("a program keyed by hand is not overwritten by the text", async ({ page }) => {
  await paste(page, SUM);
  await press(page, "F EXP 9 F NEG");
  await button(page, "Show the calculator's").click();
  await expect(editor(page)).not.toContainText("x→П0");
  await expect(page.locator(".differs")).toHaveCount(0);
});

test("a reload at each step of an edit keeps the text, the registers and the angle", async ({
  page,
}) => {
  await paste(page, "ИП8 ИП9 + С/П");
  await press(page, "5 6 STO 8 7 8 STO 9");
  await page.getByTitle(/degrees/i).click();
  await expect(register(page, "9")).toHaveText("9 78");
  for (const typed of ["\n", "И", "П", "8"]) {
    await editor(page).click();
    await page.keyboard.press("ControlOrMeta+End");
    // The reload comes straight after the keystroke, before the engine can have answered.
    await page.keyboard.type(typed);
    await page.reload();
  }
  await expect(editor(page).locator(".cm-line")).toHaveText(["ИП8 ИП9 + С/П", "ИП8"]);
  await expect(page.getByRole("radio", { name: /degrees/i })).toBeChecked();
  await button(page, "Run").click();
  await expect(display(page)).toHaveText("134.");
});

test("a text with an error is downloaded as typed, and nothing older is passed on", async ({
  page,
}) => {
  await paste(page, SUM);
  await page.keyboard.type("БП   mor");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("mor");
  for (const name of ["Download", "Share"]) {
    await button(page, name).click();
    await expect(page.getByRole("alert")).toContainText("the text has errors");
  }
  const downloaded = page.waitForEvent("download");
  await button(page, "Download the text as typed").click();
  expect(readFileSync(await (await downloaded).path(), "utf8")).toBe(`${SUM}БП   mor`);
  await editor(page).press("e");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a finding leads to its step and to its quirk", async ({ page }) => {
  await paste(page, "1 5 Fx² П1 ВП С/П");
  await page.locator(".findings").getByRole("button", { name: "X2" }).click();
  await expect(page.locator(".meaning")).toContainText("hidden register");
  await page.locator(".findings").getByRole("button", { name: "04" }).click();
  await expect(page.locator("[data-sought]")).toContainText("ВП");
  await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe("ВП");
});

test("a picture is drawn, put in a register, and printed on the sheet", async ({ page }) => {
  await paste(page, "ИП7 С/П");
  for (const glyph of ["-", "E"]) await button(page, `Draw ${glyph}`).click();
  await button(page, "Put it there").click();
  await expect(editor(page)).toContainText('.reg 7 "8-E."');
  await expect(page.locator(".budget")).toContainText("103 left");
  const keys = await page.locator(".recipe code").last().textContent();

  await button(page, "Sheet to print").click();
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("row", { name: "R7" })).toContainText(keys ?? "no keys");
  await expect(page.getByRole("navigation")).toBeHidden();
});

test("on a phone the buttons, the next step and the registers share a screen", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await paste(page, SUM);
  await page.locator(".debugger").evaluate((panel) => panel.scrollIntoView());
  for (let step = 0; step < 5; step++) await button(page, "Step").click();
  const next = page.locator('[aria-current="step"]');
  for (const part of [button(page, "Run"), next, register(page, "X"), register(page, "E")])
    await expect(part).toBeInViewport({ ratio: 0.9 });
});

test("a step is inserted in the debugger, and the search takes it out again", async ({ page }) => {
  await paste(page, "again: Fx² С/П БП again");
  await page.getByLabel("Insert or delete").check();
  await page.getByRole("button", { name: /^01 50/ }).click();
  await page.getByRole("textbox", { name: "Before 01" }).fill("КНОП");
  await button(page, "Insert").click();
  await expect(editor(page)).toContainText("Fx² КНОП");
  await button(page, "Shorten").click();
  await expect(page.locator(".offer .tag")).toBeInViewport();
  await button(page, "Accept").click();
  await expect(page.locator(".budget")).not.toContainText("Used 5");
  await page.getByRole("textbox", { name: "Keys" }).fill("4 В/О С/П");
  await button(page, "Press").click();
  await expect(display(page)).toHaveText("16.");
});
