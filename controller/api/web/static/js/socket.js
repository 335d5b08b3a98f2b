// A WebSocket that notices its own silence. A locked phone's socket looks open long after it has died.

const STALE_MS = 2000;
const GRACE_MS = 100;
const RETRY_MS = 500;

/** Keeps a socket to `path` alive. Nothing is queued: `send` returns false when there is no live connection. */
export function keepOpen(path, { onmessage, onopen, onlost, staleMs = STALE_MS }) {
  let socket;
  let watchdog;

  function watch(patienceMs) {
    clearTimeout(watchdog);
    // If it was the page that stood still, what has arrived meanwhile gets a moment to be read.
    watchdog = setTimeout(() => (watchdog = setTimeout(lose, GRACE_MS)), patienceMs);
  }

  function lose() {
    clearTimeout(watchdog);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    onlost?.();
    setTimeout(connect, RETRY_MS);
  }

  function connect() {
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.binaryType = "arraybuffer";
    socket.onopen = onopen;
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      watch(staleMs);
      onmessage(typeof data === "string" ? JSON.parse(data) : data);
    };
    watch(3 * staleMs); // connecting takes longer than a tick
  }

  connect();
  return {
    send(message) {
      if (socket.readyState !== WebSocket.OPEN) return false;
      socket.send(JSON.stringify(message));
      return true;
    },
  };
}
