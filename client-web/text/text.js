// Every word of the interface, in one table. To translate inkpond, translate this folder.
import { classroom } from './class.js';
import { editing } from './editing.js';
import { history } from './history.js';
import { home, owner } from './home.js';
import { ink } from './ink.js';
import { connection } from './connection.js';
import { page } from './page.js';
import { pictures } from './pictures.js';
import { print } from './print.js';
import { waveGraphs } from './wave-graphs.js';
import { waves } from './waves.js';

export const TEXT = {
  ...page,
  connection,
  class: classroom,
  home,
  owner,
  ink,
  waves,
  waveGraphs,
  history,
  pictures,
  print,
  editing,
};

/** @typedef {{ title: string, keys: [string[], string][], gestures: [string, string][] }} HelpSection */
