// Firefox on a plain-http name. Playwright drives only its own build of Firefox, so this one runs under Puppeteer.
import { execFileSync } from 'node:child_process';
import puppeteer from 'puppeteer-core';

/** Resolves to a browser in which `host` is this machine. Puppeteer's profile has telemetry and updates switched off. */
export function launchFirefox(host) {
  return puppeteer.launch({
    browser: 'firefox',
    executablePath: execFileSync('sh', ['-c', 'command -v firefox-esr'], { encoding: 'utf8' }).trim(),
    timeout: 120_000,
    extraPrefsFirefox: {
      'network.dns.localDomains': host,
      'network.proxy.type': 0,
      'dom.security.https_first': false,
      'dom.ipc.processPrelaunch.enabled': false, // spare processes take time that the server needs
      'ui.prefersReducedMotion': 1,
    },
  });
}
