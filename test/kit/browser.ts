import { readFileSync } from 'node:fs';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';

export const describeInBrowser = process.env.TEST_CHROMIUM ? describe : describe.skip;

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.TEST_CHROMIUM,
    args: [
      '--disable-gpu',
      '--disable-software-rasterizer',
      // A page lives for seconds, too briefly for the optimising compilers to pay.
      '--js-flags=--no-turbofan --no-maglev',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
    ],
  });
}

type SignedIn = { headers: { cookie: string } };

/**
 * Opens a link as a new person, or `as` one who has signed in by the API, which saves a load of the app.
 * `faults` gathers crashes, breaches of the security policy and calls elsewhere.
 */
export async function visit(
  browser: Browser,
  link: string,
  { as, ...device }: BrowserContextOptions & { as?: SignedIn } = DESKTOP,
) {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...DESKTOP, ...device });
  if (as) {
    const [name, value] = as.headers.cookie.split('=');
    await context.addCookies([{ name, value, url: new URL(link).origin }]);
  }
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(link).origin) faults.push(`Requested ${request.url()}`);
  });
  await page.goto(link);
  return { page, context, faults };
}

// Lesser rules, and describing the elements that pass, would take longer than the checks that count.
const RUN_AXE = `axe
  .run({
    resultTypes: ['violations'],
    rules: Object.fromEntries(
      axe._audit.rules
        .filter(({ impact }) => impact === 'minor' || impact === 'moderate')
        .map(({ id }) => [id, { enabled: false }]),
    ),
  })
  .then(({ violations }) => violations)`;

/** What axe finds serious or critical on the page as it stands. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  if (await page.evaluate("typeof axe === 'undefined'"))
    await page.evaluate(readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8'));
  const violations = await page.evaluate<import('axe-core').Result[]>(RUN_AXE);
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

export const scrollsSideways = (page: Page) =>
  page.evaluate<boolean>('document.documentElement.scrollWidth > document.documentElement.clientWidth');
