// The socket to a table. It notices when it is lost, and mends itself.

const QUIET = 4000;
const PATIENCE = 6000;

export class Link {
  /** `listener` has `opened()`, `heard(message)`, `lost()` and `blocked()`. */
  constructor(url, listener) {
    this.url = url.href.replace(/^http/, "ws");
    this.listener = listener;
    this.failures = 0;
    addEventListener("offline", () => this.check());
    document.addEventListener("visibilitychange", () => this.check());
    this.connect();
  }

  connect() {
    try {
      this.socket = new WebSocket(this.url);
    } catch {
      this.retry();
      return;
    }
    this.socket.onopen = () => {
      this.hasOpened = true;
      this.listener.opened();
    };
    this.socket.onclose = () => this.retry();
    this.socket.onmessage = ({ data }) => {
      this.after(QUIET, () => this.check());
      const message = JSON.parse(data);
      if (message.type === "table") this.failures = 0;
      this.listener.heard(message);
    };
    this.after(PATIENCE, () => this.retry());
  }

  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  /** A dead connection can look open for minutes, so ask for a sign of life. */
  check() {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.send({ type: "ping" });
    this.after(PATIENCE, () => this.retry());
  }

  retry() {
    this.close();
    this.listener.lost();
    if (!this.hasOpened && this.failures === 1) this.listener.blocked();
    const wait = Math.min(2000, 250 * 2 ** this.failures++);
    this.after(wait * (0.5 + Math.random() / 2), () => this.connect());
  }

  close() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }

  after(milliseconds, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }
}
