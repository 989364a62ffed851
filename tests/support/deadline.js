// Loaded into each test file's process, so that one that hangs fails by name and takes its servers with it.
// Debian 12's Node 18 has no --test-timeout.
const DEADLINE_S = 300;

function giveUp() {
  console.error(`${process.argv[1]} has not ended after ${DEADLINE_S} s`);
  process.exit(1);
}

// The runner, which outlives all the files, has no context.
if (process.env.NODE_TEST_CONTEXT) setTimeout(giveUp, DEADLINE_S * 1000).unref();
