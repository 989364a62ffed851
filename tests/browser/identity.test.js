// Tablets that are swapped, shared and wiped, and secrets that get out.
import assert from 'node:assert/strict';
import { tinySheetTest, until } from './harness.js';
import { line } from './window.js';

const asHost = (harness) => harness.bot({ key: harness.server.hostKey, acknowledges: false });

async function personNamed(host, name) {
  await host.roundTrip({ type: 'register' });
  return host.last('register').people.find((person) => person.name === name)?.person;
}

tinySheetTest('a dead token gives way to the code, and a known pupil is known under a new code', async (harness) => {
  const host = await asHost(harness);
  const tablet = await harness.join();
  const { origin } = new URL(tablet.page.url());
  await tablet.takeName('Ada');
  const ada = await personNamed(host, 'Ada');

  const other = await harness.server.createRoom('Other');
  await tablet.page.goto(`${origin}/r/${other.code}/`);
  await tablet.waitForConnection();
  await host.roundTrip({ type: 'change_code' });
  const { code } = host.last('rules');
  await tablet.page.goto(`${origin}/r/${code}/`);
  await tablet.waitForName('Ada');

  await tablet.page.goto(origin);
  const elsewhere = await harness.bot({ room: code });
  await host.next('people', ({ people }) => people.length === 2 && people.every(({ person }) => person !== ada));
  await host.roundTrip({ type: 'restore_person', person: elsewhere.welcome.person, as: ada });
  await tablet.page.getByRole('textbox').fill(code);
  await tablet.press('Enter');
  await tablet.waitForText(/You have joined as/);
  await tablet.takeName('Ben');
  assert.notEqual(await personNamed(host, 'Ben'), ada);
});

tinySheetTest(
  'after a break the page asks who is there, and nobody takes over a classmate by accident',
  async (harness) => {
    const host = await asHost(harness);
    await host.roundTrip({ type: 'each', width: 448, height: 252 });
    const tablet = await harness.join({ clock: true });
    const { page } = tablet;
    await tablet.takeName('Ada');
    await page.reload();
    await tablet.waitForSheet('Ada');

    // The tablet is put away with the page open.
    await page.clock.fastForward('30:00');
    await tablet.waitForText(/Are you Ada/);
    await tablet.assertAccessible('dialog');
    await host.next('people', ({ people }) => people.some(({ name }) => name === 'Ada'));
    await host.next('people', ({ people }) => people.length === 1);
    for (const key of ['Enter', 'Escape']) await tablet.press(key);
    await tablet.pressInDialog(/^Yes, I am/);
    await tablet.waitForName('Ada');

    await tablet.comeBackNextWeek();
    await tablet.pressInDialog('I am someone else');
    await page.getByRole('textbox', { name: 'Name' }).fill('Cem');
    await tablet.pressInDialog('Save');
    await tablet.waitForSheet('Cem');

    // With no break at all, the next pupil types over the name.
    await tablet.typeName('Dana');
    await tablet.waitForText(/Are you Cem/);
    await tablet.pressInDialog('I am someone else');
    await tablet.waitForSheet('Dana');
    await tablet.typeName('Dana K');
    await tablet.pressInDialog(/^Yes, call me/);
    await tablet.waitForSheet('Dana K');

    await (await tablet.openPeople()).getByRole('button', { name: 'I am someone else' }).click();
    await tablet.pressInDialog('I am someone else');
    await page.getByRole('textbox', { name: 'Name' }).fill('Eli');
    await tablet.pressInDialog('Save');
    await tablet.waitForSheet('Eli');
    const owned = host.last('sheets').sheets.filter(({ owner }) => owner);
    assert.deepEqual(
      owned.map(({ name }) => name),
      ['Ada', 'Cem', 'Dana K', 'Eli'],
    );
  },
);

tinySheetTest('the host link on a pupil’s tablet is a separate person, who signs out or lapses', async (harness) => {
  const tablet = await harness.join({ clock: true });
  const { page } = tablet;
  await tablet.takeName('Ada');
  const address = page.url();
  const hostLink = `${address}#host=${harness.server.hostKey}`;
  await page.goto(hostLink);
  await tablet.button('Freeze').waitFor();
  await page.reload();
  await tablet.button('Freeze').waitFor();

  const tab = await harness.watchPage(await page.context().newPage());
  await tab.page.goto(address);
  await tab.waitForName('Ada');
  await tab.page.close();

  await (await tablet.openPeople()).getByRole('button', { name: 'Sign out as host' }).click();
  await tablet.pressInDialog('Sign out');
  await tablet.waitForName('Ada');
  assert.equal(await tablet.button('Freeze').count(), 0);
  const owner = await asHost(harness);
  await owner.roundTrip({ type: 'register' });
  assert.deepEqual(
    owner.last('register').people.map(({ role }) => role),
    ['host', 'painter', 'host'], // this one, Ada, and the one that made the sheet
  );

  await page.goto(hostLink);
  await tablet.button('Freeze').waitFor();
  await tablet.openPeople(2);
  await page.clock.fastForward('03:00:00');
  await tablet.pressInDialog(/^Yes, I am Ada/);
  await tablet.waitForName('Ada');
});

tinySheetTest('a refused page comes in once the door is open, and a removed pupil once let back', async (harness) => {
  const host = await asHost(harness);
  await host.roundTrip({ type: 'rules', closed: true });
  const tablet = await harness.visit(`/r/${harness.server.code}/`);
  await tablet.warning(/closed/).waitFor();
  await tablet.button('Try again').waitFor();
  await host.roundTrip({ type: 'rules', closed: false });
  await tablet.takeName('Ada');

  const person = await personNamed(host, 'Ada');
  await host.roundTrip({ type: 'remove_person', person });
  await tablet.warning('The host has taken you out').waitFor();
  await tablet.assertAccessible();
  await host.roundTrip({ type: 'set_role', person, role: 'painter' });
  await tablet.waitForName('Ada');

  await host.roundTrip({ type: 'remove_person', person });
  await tablet.page.getByRole('alert').getByRole('button', { name: 'I am someone else' }).click();
  await tablet.page.getByRole('textbox', { name: 'Name' }).waitFor();
});

tinySheetTest('a group pupil who reloads on another’s sheet still has the way back', async (harness) => {
  await (await asHost(harness)).roundTrip({ type: 'groups', count: 2, width: 448, height: 252 });
  const pupil = await harness.join();
  await pupil.sheets('Group 2');
  await pupil.waitForSheet('Group 2');
  await pupil.page.reload();
  await pupil.waitForSheet('Group 2');
  await pupil.button('Back to my sheet').click();
  await pupil.waitForSheet('Group 1');
});

tinySheetTest(
  'with storage blocked the page says so and keeps its role over a reload, and says when it is lost',
  async (harness) => {
    const host = await harness.visit('/');
    const address = `${host.page.url()}r/${harness.server.code}/`;
    await host.page.addInitScript(() =>
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Access is denied', 'SecurityError');
        },
      }),
    );
    await host.page.goto(`${address}#host=${harness.server.hostKey}`);
    await host.waitForText('This browser stores nothing');
    await host.waitUntilExact();
    await host.stroke(line([50, 50], [300, 50], 3));
    const [[{ who }]] = await harness.strokes(1);
    await host.page.reload();
    await host.button('Freeze').waitFor();
    await host.button('Undo').click();
    await harness.waitForLogEvent({ op: 'undo', who });

    await host.page.close();
    await (await harness.join()).waitForText('To host, open the host link');
  },
);

tinySheetTest(
  'the host withdraws the host link and a projector from the page, and keeps their own',
  async (harness) => {
    const host = await harness.join({ host: true });
    const intruder = await harness.join({ host: true });
    const spy = await asHost(harness);
    const leaked = await harness.visit(`/r/${harness.server.code}/#projector=${spy.last('rules').projector_key}`);
    await leaked.waitForText(harness.server.code);
    const opened = host.page.context().waitForEvent('page');
    await (await host.openPeople()).getByRole('button', { name: 'Open the projector' }).click();
    const projectorPage = await harness.watchPage(await opened);
    await projectorPage.waitForText(harness.server.code);

    await (await host.openPeople()).getByRole('button', { name: 'New host link' }).click();
    await host.pressInDialog('Make a new link');
    const link = await host.page.getByRole('textbox', { name: 'Host link' }).inputValue();
    await host.pressInDialog('Done');
    await intruder.warning('You are no longer a host').waitFor();
    await intruder.button('Join as a painter').click();
    await intruder.waitForText('You have joined as');
    assert.equal(await intruder.button('Freeze').count(), 0);
    await intruder.page.goto(link);
    await intruder.button('Freeze').waitFor();

    await host.waitForText('On another device, connected');
    await host.assertAccessible();
    await host.button('Change the code').click();
    await host.page.getByRole('switch', { name: /Projector 2/, checked: true }).waitFor();
    await host.assertAccessible('dialog');
    await host.pressInDialog('Change it');
    await leaked.warning('The host has taken you out').waitFor();
    const code = await until('the code has changed', async () => {
      const [room] = await harness.server.rooms();
      return room.code !== harness.server.code && room.code;
    });
    await projectorPage.waitForText(code);
    await leaked.page.reload();
    await leaked.warning('You cannot join').waitFor();
    assert.equal(await leaked.page.getByText(code).count(), 0);

    await host.button('Remove Projector 2').click();
    await host.pressInDialog('Remove');
    await projectorPage.warning('The host has taken you out').waitFor();

    // A bookmark of the old link still lets its maker in.
    await host.page.goto(`${host.page.url()}#host=${harness.server.hostKey}`);
    await host.button('Freeze').waitFor();
  },
);
