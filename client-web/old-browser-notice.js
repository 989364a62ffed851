// Runs before each page's modules, and tells a browser that could not run them so. It is therefore ES5 and no module,
// and holds its own words.
(function () {
  // The newest things that the pages need. Both came with Safari 15.4.
  if ('HTMLDialogElement' in window && 'hasOwn' in Object) return;
  window.stop();
  var line = document.createElement('p');
  line.textContent =
    'This browser is too old for inkpond, which needs Safari 15.4 (iOS or iPadOS 15.4), Chrome 93 or Firefox 98, ' +
    'or anything newer. Update this device, or use another.';
  line.setAttribute('role', 'alert');
  line.style.cssText = 'max-width: 26em; margin: 20vh auto 0; padding: 0 1em; font: 20px/1.5 sans-serif';
  document.documentElement.appendChild(document.createElement('body')).appendChild(line);
})();
