import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  PHONE,
  scrollsSideways,
  visit,
} from '../kit/browser';
import { startProvider } from '../kit/loopback-provider';
import { serve, signIn } from '../kit/serve';
import { CHEAPER_STORE } from '../kit/stores';
import { importRows, orchard } from '../kit/voting';
import { createWorkspace } from '../kit/workspace';

describeInBrowser('access in a browser', () => {
  let workspace, server, browser, provider;
  beforeAll(async () => {
    workspace = await createWorkspace(CHEAPER_STORE, { OWL_API_KEY: 'sk-owl' });
    [server, browser, provider] = await Promise.all([serve(workspace), launchBrowser(), startProvider()]);
    for (const arena of ['first', 'second']) await importRows(server, arena, orchard(1));
  });
  afterAll(async () => {
    await browser?.close();
    await Promise.all([workspace.close(), provider.close()]);
  });
  const button = (page, name: string) => page.getByRole('button', { name, exact: true }).last();

  test('an invited admin is told who can pair a key with an address', async () => {
    const as = await server.join('admin-1', 'admin');
    const { page, faults } = await visit(browser, `${server.url}/arenas/first/setup/judges`, { as });
    const field = (label: string) => page.getByLabel(label, { exact: true });
    await button(page, 'Add a judge').click();
    await field('Name').fill('owl');
    await field('Model').fill('reader');
    await field('Address').fill(provider.endpoint().baseUrl);
    await field('Variable that holds the key').fill('OWL_API_KEY');
    await page.getByText('This key is not paired with this address').waitFor();
    await button(page, 'Test with one call').click();
    await page.getByText('Only the store’s owner can pair them').waitFor();
    expect([provider.requests, faults]).toEqual([[], []]);
  });

  test('the owner says which arenas an invite covers, removes a pair and revokes the printed link', async () => {
    await server.owner('key-addresses', { variable: 'OWL_API_KEY', address: provider.endpoint().baseUrl });
    const { page, faults } = await visit(browser, `${server.url}/access`, {
      ...PHONE,
      as: await signIn(server.link),
    });
    await button(page, 'Unpair').waitFor();
    expect([await accessibilityFaults(page), await scrollsSideways(page)]).toEqual([[], false]);
    await button(page, 'Invite').click();
    expect(await button(page, 'Make the invite').isDisabled()).toBe(true);
    await page.getByLabel('second').check();
    await button(page, 'Make the invite').click();
    await page.getByText('shown only this once').waitFor();
    expect((await server.api('invites')).body[0].arenas).toEqual(['second']);
    await page.keyboard.press('Escape');

    await button(page, 'Unpair').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Unpair' }).click();
    await page.getByRole('heading', { name: 'Where keys may go' }).waitFor({ state: 'detached' });

    await page
      .getByRole('row', { name: /printed by serve/ })
      .getByRole('button')
      .click();
    await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
    await page.getByText('You are signed out').waitFor();
    expect(faults).toEqual([]);
  });
});
