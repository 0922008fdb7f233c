import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';

async function open(page, selector) {
  await page.goto('conventions.html');
  const widget = page.locator(selector);
  await widget.scrollIntoViewIfNeeded();
  await expect(widget).toHaveAttribute('data-ready', 'true');
  return widget;
}

const EXPLORER = '[data-convention-explorer]';
const DECODER = '[data-type-encoding]';

/** What a drawing shows in one register or stack word. */
function findRow(widget, convention, section, name) {
  const rows = widget.locator(`[data-convention="${convention}"]`).getByRole('group', { name: section });
  return rows.locator(`dt:text-is("${name}") + dd .cell`);
}

test('a typed prototype is drawn under each convention, with its rule', async ({ page }) => {
  const explorer = await open(page, EXPLORER);
  await explorer.getByLabel('C prototype').fill('struct p { double x; long long n; }; int f(struct p a, double b)');
  await expect(findRow(explorer, 'sysv-x86-64', 'In registers', 'xmm0')).toHaveText(['a.x']);
  await expect(findRow(explorer, 'sysv-x86-64', 'In registers', 'rdi')).toHaveText(['a.n']);
  await expect(findRow(explorer, 'microsoft-x64', 'In registers', 'rcx')).toHaveText(['&a']);
  await expect(findRow(explorer, 'microsoft-x64', 'On the stack', 'rsp+8')).toHaveText(['shadow space']);
  await expect(findRow(explorer, 'aapcs64', 'Result', 'x0')).toHaveText(['result']);
  await expect(explorer.locator('[data-convention="microsoft-x64"]')).toContainText(
    'makes a copy and passes its address',
  );
});

test('an example and a further convention can be chosen by keyboard', async ({ page }) => {
  const explorer = await open(page, EXPLORER);
  await explorer.getByRole('button', { name: 'Ten integers' }).press('Enter');
  await explorer.getByRole('button', { name: 'Apple arm64' }).press('Space');
  await expect(findRow(explorer, 'aapcs64', 'On the stack', 'sp+8')).toHaveText(['j']);
  await expect(findRow(explorer, 'apple-arm64', 'On the stack', 'sp+0')).toHaveText(['i', 'j']);
});

test('tracing an argument lights up its pieces everywhere', async ({ page }) => {
  const explorer = await open(page, EXPLORER);
  await explorer.getByRole('button', { name: 'struct pair p' }).press('Enter');
  const pieces = ['p.id', 'p.weight', 'p.price'];
  await expect(explorer.locator('.cell.traced')).toHaveText([...pieces, '&p', ...pieces]);
});

test('an error names its column, keeps the text and removes the drawing', async ({ page }) => {
  const explorer = await open(page, EXPLORER);
  const field = explorer.getByLabel('C prototype');
  await field.fill('int f(vec <b>)');
  await expect(explorer.getByRole('status')).toContainText('Column 7: “vec” is not a known type.');
  await expect(explorer.getByRole('status')).toContainText('int f(vec <b>)');
  await expect(field).toHaveValue('int f(vec <b>)');
  await expect(explorer.locator('[data-convention]')).toHaveCount(0);
  await field.fill('int f(int v)');
  await expect(explorer.getByRole('status')).toBeEmpty();
});

test('a typedef has the type of each platform', async ({ page }) => {
  const explorer = await open(page, EXPLORER);
  await explorer.getByLabel('C prototype').fill('va_list f(va_list list)');
  await expect(findRow(explorer, 'aapcs64', 'In registers', 'x0')).toHaveText(['&list']);
  await expect(findRow(explorer, 'microsoft-x64', 'In registers', 'rcx')).toHaveText(['list']);
  await expect(explorer.locator('[data-convention="sysv-x86-64"]')).toContainText('cannot return an array');
});

test('a type encoding is explained, and feeds the drawings', async ({ page }) => {
  const decoder = await open(page, DECODER);
  await decoder.getByLabel('Type encoding').fill('v20@0:8f16');
  await expect(decoder).toContainText('void method(id self, SEL _cmd, float arg1);');
  await expect(decoder.locator('dt:has(code:text-is(":")) + dd')).toHaveText('a selector');
  await expect(findRow(decoder, 'apple-arm64', 'In registers', 's0')).toHaveText(['arg1']);
  await decoder.getByLabel('Type encoding').fill('v@:x');
  await expect(decoder.getByRole('status')).toContainText('Column 4: “x” has no meaning here.');
  await expect(decoder.locator('[data-convention], li')).toHaveCount(0);
});

test.describe('without scripts', () => {
  test.use({ javaScriptEnabled: false });

  test('the tables and both drawings are there to read', async ({ page }) => {
    await page.goto('conventions.html');
    await expect(page.getByRole('row', { name: /Microsoft x64/ }).first()).toContainText('rcx rdx r8 r9');
    await expect(findRow(page.locator(EXPLORER), 'sysv-x86-64', 'In registers', 'xmm0')).toHaveText(['p.price']);
    await expect(findRow(page.locator(DECODER), 'apple-arm64', 'In registers', 'x1')).toHaveText(['_cmd']);
  });
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`mid-use on a phone, in the ${colorScheme} theme, it is accessible and fits`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 740 });
    const explorer = await open(page, EXPLORER);
    await explorer.getByRole('button', { name: 'struct pair p' }).click();
    await explorer.getByLabel('C prototype').fill(`int f(${'x'.repeat(80)} y)`);
    await expect(explorer.getByRole('status')).toContainText('not a known type');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect((await new AxeBuilder({ page }).include('main').analyze()).violations).toEqual([]);
  });
}
