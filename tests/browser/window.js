// One person's browser window, driven as a hand would drive it. Points are in sheet pixels.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { Image } from './image.js';

const AXE_SCRIPT = new URL('../node_modules/axe-core/axe.min.js', import.meta.url);
const STANDARDS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** `count` + 1 points from one point to another. */
export function line([x0, y0], [x1, y1], count = 10) {
  return Array.from({ length: count + 1 }, (_, i) => ({
    x: x0 + ((x1 - x0) * i) / count,
    y: y0 + ((y1 - y0) * i) / count,
  }));
}

export class Window {
  constructor(page, devtools) {
    this.page = page;
    this.devtools = devtools;
  }

  /** Waits until the picture in view is exact, and notes where the sheet lies. */
  async waitUntilExact() {
    await this.page.locator('#stage[aria-busy=false]').waitFor();
    await this.measure();
  }

  /** Notes where the sheet lies on the screen. Call it after the view has moved. */
  async measure() {
    this.box = await this.page.evaluate(async () => {
      // A change of layout reaches the sheet's place in the frame after it.
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      const sheet = document.querySelector('.sheet');
      const { x, y, width, height } = sheet.getBoundingClientRect();
      return { x, y, width, height, scale: width / sheet.offsetWidth };
    });
    return this.box;
  }

  onScreen({ x, y }) {
    return { x: this.box.x + x * this.box.scale, y: this.box.y + y * this.box.scale };
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: typeof name === 'string' });
  }

  choice(name) {
    return this.page.getByRole('radio', { name, exact: true });
  }

  press(key) {
    return this.page.keyboard.press(key);
  }

  /** One event of a mouse, or of a pen if the point has a `force`. */
  pointer(type, point, extra = {}) {
    return this.devtools.send('Input.dispatchMouseEvent', {
      type,
      ...this.onScreen(point),
      button: 'left',
      buttons: type === 'mouseReleased' ? 0 : 1,
      clickCount: type === 'mouseMoved' ? 0 : 1,
      pointerType: point.force === undefined ? 'mouse' : 'pen',
      force: point.force,
      timestamp: point.timestamp,
      ...extra,
    });
  }

  hover(point) {
    return this.pointer('mouseMoved', point, { button: 'none', buttons: 0 });
  }

  /** Lands on the first point and goes through the rest, without lifting. */
  async begin([first, ...rest]) {
    await this.pointer('mousePressed', first);
    await this.drag(rest);
  }

  async drag(points) {
    for (const point of points) await this.pointer('mouseMoved', point);
  }

  lift(point) {
    return this.pointer('mouseReleased', point);
  }

  async stroke(points) {
    await this.begin(points);
    await this.lift(points.at(-1));
  }

  /** `contacts` are all the fingers on the glass; for `touchEnd`, those that lift, or none for all. */
  touch(type, ...contacts) {
    const touchPoints = contacts.map(({ id = 0, radius = 8, ...point }) => ({
      id,
      radiusX: radius,
      radiusY: radius,
      ...this.onScreen(point),
    }));
    return this.devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  }

  async fingerStroke([first, ...rest]) {
    await this.touch('touchStart', first);
    for (const point of rest) await this.touch('touchMove', point);
    await this.touch('touchEnd');
  }

  /** The server's picture as this window has it. */
  async picture() {
    const url = await this.page.evaluate(() => document.querySelector('.sheet canvas').toDataURL());
    return Image.fromPng(Buffer.from(url.split(',')[1], 'base64'));
  }

  /** One pixel of the picture (layer 0) or of the local ink over it (layer 1), as RGBA. */
  pixel(point, layer = 0) {
    return this.page.evaluate(
      ([{ x, y }, index]) => [
        ...document.querySelectorAll('.sheet canvas')[index].getContext('2d').getImageData(x, y, 1, 1).data,
      ],
      [point, layer],
    );
  }

  async showsInk(point) {
    return Math.min(...(await this.pixel(point)).slice(0, 3)) < 170;
  }

  /** Dries the sheet, which brings it to rest. */
  fix() {
    return this.button('Dry and fix').click();
  }

  /** Fails if axe-core finds anything against WCAG AA in the page as it stands, or in the part that `selector` names. */
  async assertAccessible(selector = 'html') {
    await this.page.locator(selector).first().waitFor({ state: 'attached' });
    if (!(await this.page.evaluate(() => 'axe' in window)))
      await this.devtools.send('Runtime.evaluate', { expression: `${await readFile(AXE_SCRIPT)};0` });
    const problems = await this.page.evaluate(
      async ([part, runOnly]) => {
        const { violations } = await window.axe.run(part, { runOnly, resultTypes: ['violations'], preload: false });
        return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
      },
      [selector, STANDARDS],
    );
    assert.deepEqual(problems, []);
  }

  /** Does something that saves a file, and gives its `name` and `bytes`. */
  async captureDownload(action) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async screenshot() {
    return Image.fromPng(await this.page.screenshot());
  }

  /** Opens the class panel, once that many are here. */
  async openPeople(count = '\\d+') {
    const button = this.button(new RegExp(`^Connected.*: ${count} here`));
    if ((await button.getAttribute('aria-expanded')) === 'false') await button.click();
    return this.page.getByRole('group', { name: 'Class' });
  }

  /** Flips a switch of the class panel, and waits until the server has agreed. */
  async setRule(name, checked = true) {
    const panel = await this.openPeople();
    await panel.getByRole('switch', { name, checked: !checked }).click();
    await panel.getByRole('switch', { name, checked }).waitFor();
  }

  /** Types a name into the card of one's own name and colour. */
  async typeName(name) {
    await (await this.openPeople()).getByRole('button', { name: 'Your name and colour' }).click();
    await this.page.getByRole('textbox', { name: 'Name' }).fill(name);
    await this.pressInDialog('Save');
  }

  async takeName(name) {
    await this.typeName(name);
    await this.waitForName(name);
    await this.press('Escape');
  }

  waitForName(name) {
    return this.button(new RegExp(`^Connected. ${name}:`)).waitFor();
  }

  /** Leaves the page, and opens it again a week later. The window needs a `clock`. */
  async comeBackNextWeek() {
    const address = this.page.url();
    await this.page.goto('about:blank');
    await this.page.clock.fastForward(7 * 24 * 3_600_000);
    await this.page.goto(address);
  }

  /** Opens the host's card about someone. */
  async openPerson(name) {
    await (await this.openPeople()).locator('.person', { hasText: name }).click();
  }

  /** Picks an item from the list of sheets. */
  async sheets(item) {
    await this.button(/^Sheets/).click();
    await this.page.getByRole('group', { name: 'Sheets' }).getByRole('button', { name: item }).click();
  }

  /**
   * Drops a file on the page, or pastes it. Resolves to whether the page kept the browser from acting on it.
   * @param {'drop' | 'paste'} type
   */
  giveFile(type, contents, name = 'picture') {
    return this.page.evaluate(
      ([eventType, bytes, fileName]) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.from(bytes)], fileName));
        const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        const event = eventType === 'drop' ? new DragEvent(eventType, init) : new ClipboardEvent(eventType, init);
        return !document.activeElement.dispatchEvent(event);
      },
      [type, [...Buffer.from(contents)], name],
    );
  }

  /** Presses a button of the topmost dialog. */
  pressInDialog(name) {
    return this.page
      .getByRole('dialog')
      .last()
      .getByRole('button', { name, exact: typeof name === 'string' })
      .click();
  }

  waitForText(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Waits until the current sheet has this name. */
  waitForSheet(name) {
    return this.button(`Sheets. This one is ${name}`).waitFor();
  }

  warning(text) {
    return this.page.getByRole('alert').getByText(text);
  }

  waitForConnection() {
    return this.button(/^Connected/).waitFor();
  }
}
