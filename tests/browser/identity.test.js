// Tablets that are swapped, shared and wiped, and secrets that get out.
import assert from 'node:assert/strict';
import { tinyScene, until } from './harness.js';
import { line } from './window.js';

const asHost = (studio) => studio.bot({ key: studio.server.hostKey, acknowledges: false });

async function personNamed(host, name) {
  await host.roundTrip({ type: 'register' });
  return host.last('register').people.find((person) => person.name === name)?.person;
}

tinyScene('a dead token gives way to the code, and a known pupil is known under a new code', async (studio) => {
  const host = await asHost(studio);
  const tablet = await studio.join();
  const { origin } = new URL(tablet.page.url());
  await tablet.takeName('Ada');
  const ada = await personNamed(host, 'Ada');

  const other = await studio.server.createRoom('Other');
  await tablet.page.goto(`${origin}/r/${other.code}/`);
  await tablet.connected();
  await host.roundTrip({ type: 'change_code' });
  const { code } = host.last('rules');
  await tablet.page.goto(`${origin}/r/${code}/`);
  await tablet.isCalled('Ada');

  await tablet.page.goto(origin);
  const elsewhere = await studio.bot({ room: code });
  await host.next('people', ({ people }) => people.length === 2 && people.every(({ person }) => person !== ada));
  await host.roundTrip({ type: 'restore_person', person: elsewhere.welcome.person, as: ada });
  await tablet.page.getByRole('textbox').fill(code);
  await tablet.press('Enter');
  await tablet.sees(/You have joined as/);
  await tablet.takeName('Ben');
  assert.notEqual(await personNamed(host, 'Ben'), ada);
});

tinyScene('after a break the page asks who is there, and nobody takes over a classmate by accident', async (studio) => {
  const host = await asHost(studio);
  await host.roundTrip({ type: 'each', width: 448, height: 252 });
  const tablet = await studio.join({ clock: true });
  const { page } = tablet;
  await tablet.takeName('Ada');
  await page.reload();
  await tablet.isOn('Ada');

  // The page stays open on the trolley.
  await page.clock.fastForward('30:00');
  await tablet.sees(/Are you .Ada/);
  await tablet.accessible('dialog');
  await host.next('people', ({ people }) => people.some(({ name }) => name === 'Ada'));
  await host.next('people', ({ people }) => people.length === 1);
  for (const key of ['Enter', 'Escape']) await tablet.press(key);
  await tablet.answer(/^Yes, I am/);
  await tablet.isCalled('Ada');

  await tablet.comeBackNextWeek();
  await tablet.answer('I am someone else');
  await page.getByRole('textbox', { name: 'Name' }).fill('Cem');
  await tablet.answer('Save');
  await tablet.isOn('Cem');

  // With no break at all, the next pupil types over the name.
  await tablet.typeName('Dana');
  await tablet.sees(/Are you .Cem/);
  await tablet.answer('I am someone else');
  await tablet.isOn('Dana');
  await tablet.typeName('Dana K');
  await tablet.answer(/^Yes, call me/);
  await tablet.isOn('Dana K');

  await (await tablet.openPeople()).getByRole('button', { name: 'I am someone else' }).click();
  await tablet.answer('I am someone else');
  await page.getByRole('textbox', { name: 'Name' }).fill('Eli');
  await tablet.answer('Save');
  await tablet.isOn('Eli');
  const owned = host.last('sheets').sheets.filter(({ owner }) => owner);
  assert.deepEqual(
    owned.map(({ name }) => name),
    ['Ada', 'Cem', 'Dana K', 'Eli'],
  );
});

tinyScene('the host link on a pupil’s tablet is a separate person, who signs out or lapses', async (studio) => {
  const tablet = await studio.join({ clock: true });
  const { page } = tablet;
  await tablet.takeName('Ada');
  const address = page.url();
  const hostLink = `${address}#host=${studio.server.hostKey}`;
  await page.goto(hostLink);
  await tablet.button('Freeze').waitFor();
  await page.reload();
  await tablet.button('Freeze').waitFor();

  const tab = await studio.adopt(await page.context().newPage());
  await tab.page.goto(address);
  await tab.isCalled('Ada');
  await tab.page.close();

  await (await tablet.openPeople()).getByRole('button', { name: 'Sign out as host' }).click();
  await tablet.answer('Sign out');
  await tablet.isCalled('Ada');
  assert.equal(await tablet.button('Freeze').count(), 0);
  const owner = await asHost(studio);
  await owner.roundTrip({ type: 'register' });
  assert.deepEqual(
    owner.last('register').people.map(({ role }) => role),
    ['host', 'painter', 'host'], // this one, Ada, and the one that made the sheet
  );

  await page.goto(hostLink);
  await tablet.button('Freeze').waitFor();
  await tablet.openPeople(2);
  await page.clock.fastForward('03:00:00');
  await tablet.answer(/^Yes, I am .Ada/);
  await tablet.isCalled('Ada');
});

tinyScene('a refused page comes in once the door is open, and a removed pupil once let back', async (studio) => {
  const host = await asHost(studio);
  await host.roundTrip({ type: 'rules', closed: true });
  const tablet = await studio.visit(`/r/${studio.server.code}/`);
  await tablet.warning(/closed/).waitFor();
  await tablet.button('Try again').waitFor();
  await host.roundTrip({ type: 'rules', closed: false });
  await tablet.takeName('Ada');

  const person = await personNamed(host, 'Ada');
  await host.roundTrip({ type: 'remove_person', person });
  await tablet.warning('The host has taken you out').waitFor();
  await tablet.accessible();
  await host.roundTrip({ type: 'set_role', person, role: 'painter' });
  await tablet.isCalled('Ada');

  await host.roundTrip({ type: 'remove_person', person });
  await tablet.page.getByRole('alert').getByRole('button', { name: 'I am someone else' }).click();
  await tablet.page.getByRole('textbox', { name: 'Name' }).waitFor();
});

tinyScene('a group pupil who reloads on another’s sheet still has the way back', async (studio) => {
  await (await asHost(studio)).roundTrip({ type: 'groups', count: 2, width: 448, height: 252 });
  const pupil = await studio.join();
  await pupil.sheets('Group 2');
  await pupil.isOn('Group 2');
  await pupil.page.reload();
  await pupil.isOn('Group 2');
  await pupil.button('Back to my sheet').click();
  await pupil.isOn('Group 1');
});

tinyScene(
  'with storage blocked the page says so and keeps its role over a reload, and says when it is lost',
  async (studio) => {
    const host = await studio.visit('/');
    const address = `${host.page.url()}r/${studio.server.code}/`;
    await host.page.addInitScript(() =>
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Access is denied', 'SecurityError');
        },
      }),
    );
    await host.page.goto(`${address}#host=${studio.server.hostKey}`);
    await host.sees('This browser stores nothing');
    await host.settled();
    await host.stroke(line([50, 50], [300, 50], 3));
    const [[{ who }]] = await studio.strokes(1);
    await host.page.reload();
    await host.button('Freeze').waitFor();
    await host.button('Undo').click();
    await studio.logged({ op: 'undo', who });

    await host.page.close();
    await (await studio.join()).sees('To host, open the host link');
  },
);

tinyScene('the host withdraws the host link and a projector from the page, and keeps their own', async (studio) => {
  const host = await studio.join({ host: true });
  const intruder = await studio.join({ host: true });
  const spy = await asHost(studio);
  const leaked = await studio.visit(`/r/${studio.server.code}/#projector=${spy.last('rules').projector_key}`);
  await leaked.sees(studio.server.code);
  const opened = host.page.context().waitForEvent('page');
  await (await host.openPeople()).getByRole('button', { name: 'Open the projector' }).click();
  const wall = await studio.adopt(await opened);
  await wall.sees(studio.server.code);

  await (await host.openPeople()).getByRole('button', { name: 'New host link' }).click();
  await host.answer('Make a new link');
  const link = await host.page.getByRole('textbox', { name: 'Host link' }).inputValue();
  await host.answer('Done');
  await intruder.warning('You are no longer a host').waitFor();
  await intruder.button('Join as a painter').click();
  await intruder.sees('You have joined as');
  assert.equal(await intruder.button('Freeze').count(), 0);
  await intruder.page.goto(link);
  await intruder.button('Freeze').waitFor();

  await host.sees('On another device, connected');
  await host.accessible();
  await host.button('Change the code').click();
  await host.page.getByRole('switch', { name: /Projector 2/, checked: true }).waitFor();
  await host.accessible('dialog');
  await host.answer('Change it');
  await leaked.warning('The host has taken you out').waitFor();
  const code = await until('the code has changed', async () => {
    const [room] = await studio.server.rooms();
    return room.code !== studio.server.code && room.code;
  });
  await wall.sees(code);
  await leaked.page.reload();
  await leaked.warning('You cannot join').waitFor();
  assert.equal(await leaked.page.getByText(code).count(), 0);

  await host.button('Remove Projector 2').click();
  await host.answer('Remove');
  await wall.warning('The host has taken you out').waitFor();

  // A bookmark of the old link still lets its maker in.
  await host.page.goto(`${host.page.url()}#host=${studio.server.hostKey}`);
  await host.button('Freeze').waitFor();
});
